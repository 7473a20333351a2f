title: "Undo restores zones, melees and moves"
zones:
  road: {adjacent: [mud]}
  mud: {difficult: true}
creatures:
  rogue: {side: party, zone: road}
  ogre: {side: foes, zone: road}
melees:
  - [rogue, ogre]
steps:
  - {do: undo, moves: false, expect: {refused: nothing_to_undo}}
  - {do: go, actor: rogue, zone: mud, attacks: [ogre], roll: 15}
  - {do: use, actor: ogre, item: {range: 120 ft}, at: [rogue]}
  - {do: undo, expect: {zones: {rogue: road}, melees: [[rogue, ogre]], moves: {rogue: 1}, rolled: false}}
  - {do: push, target: ogre}
  - {do: undo, expect: {melees: [[rogue, ogre]]}}
  - {do: dash, actor: rogue}
  - {do: undo, moves: false, expect: {moves: {rogue: 1}}}
