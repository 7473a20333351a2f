title: "Option leaving: whole_move (R7)"
options: {leaving: whole_move}
zones:
  kitchen: {adjacent: [yard]}
  yard: {}
creatures:
  rogue: {side: party, zone: kitchen}
  ogre: {side: foes, zone: kitchen}
  goblin: {side: foes, zone: kitchen}
melees:
  - [rogue, ogre]
steps:
  - {do: go, actor: rogue, zone: yard, expect: {refused: must_leave_first}}
  - {do: engage, actor: rogue, target: goblin, expect: {refused: must_leave_first}}
  - {do: leave, actor: rogue, expect: {provokes: [ogre]}}
  - {do: dash, actor: rogue}
  - {do: go, actor: rogue, zone: yard, expect: {provokes: [], zones: {rogue: yard}}}
