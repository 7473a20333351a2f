title: "R14: the adjustment is the sum of flat changes over 5, rounded toward zero"
creatures:
  summed: {side: party, changes: [{source: boots, change: +3 ft}, {source: song, change: +3 ft}]}
  up: {side: party, changes: [{source: boots, change: +9 ft}]}
  down: {side: party, changes: [{source: frost, change: -9 ft}]}
  twice: {side: party, changes: [{source: frost, change: -10 ft}, {source: frost, change: -10 ft}]}
  metric: {side: party, changes: [{source: longstrider, change: +3 m}]}
  halved: {side: party, changes: [{source: slow, change: half}]}
  doubled: {side: party, changes: [{source: haste, change: double}, {source: longstrider, change: +10 ft}]}
steps:
  - {do: next_round, expect: {initiative: {summed: 1, up: 1, down: -1, twice: -2, metric: 2, halved: 0, doubled: 2}}}
