title: "H5: a move enters a melee, leaves one, or goes to an adjacent zone"
zones:
  kitchen: {adjacent: [yard]}
  yard: {}
creatures:
  rogue: {side: party, zone: kitchen}
  ogre: {side: foes, zone: kitchen}
steps:
  - {do: engage, actor: rogue, target: ogre, expect: {melees: [[rogue, ogre]], provokes: []}}
  - {do: next_round}
  - {do: leave, actor: rogue, expect: {melees: [], provokes: [ogre], zones: {rogue: kitchen}}}
  - {do: next_round}
  - {do: go, actor: rogue, zone: yard, expect: {provokes: [], zones: {rogue: yard}}}
