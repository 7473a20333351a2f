title: "R16: ties keep their order"
creatures:
  zealot: {side: foes, initiative: 14}
  archer: {side: foes, initiative: 12}
  bard: {side: party, initiative: 10}
steps:
  - {do: speed, actor: zealot, source: ray-of-frost, change: -10 ft}
  - {do: speed, actor: bard, source: longstrider, change: +10 ft}
  - {do: next_round, expect: {initiative: {zealot: -2, bard: 2}, order: [zealot, archer, bard]}}
