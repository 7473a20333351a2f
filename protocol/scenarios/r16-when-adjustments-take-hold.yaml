title: "R16: adjustments take hold when initiative is rolled and at the start of a round"
creatures:
  ogre: {side: foes, initiative: 15}
  wizard: {side: party, initiative: 14.5}
  rogue: {side: party, initiative: 14}
  monk: {side: party, changes: [{source: unarmored-movement, change: +10 ft}]}
steps:
  - {do: initiative, values: {monk: 3}, expect: {scores: {monk: 5}}}
  - {do: next_turn, expect: {turn: ogre}}
  - {do: next_turn, expect: {turn: wizard}}
  - {do: speed, actor: ogre, source: ray-of-frost, change: -10 ft, expect: {initiative: {ogre: 0}}}
  - {do: next_turn, expect: {turn: rogue}}
  - {do: next_turn, expect: {turn: monk}}
  - {do: next_turn, expect: {round: 2, turn: wizard, order: [wizard, rogue, ogre, monk], scores: {ogre: 13}}}
  # The GM's edit survives, and the 2 points come back once.
  - {do: initiative, values: {ogre: 8}, edit: true, expect: {scores: {ogre: 8}}}
  - {do: speed, actor: ogre, source: ray-of-frost, change: end, expect: {initiative: {ogre: -2}}}
  - {do: next_round, expect: {initiative: {ogre: 0}, scores: {ogre: 10, monk: 5}}}
  - {do: next_round, expect: {scores: {ogre: 10, monk: 5}}}
