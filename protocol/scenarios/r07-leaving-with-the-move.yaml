title: "R7: engaging elsewhere or going to a zone includes leaving the melee"
zones:
  kitchen: {adjacent: [yard]}
  yard: {}
creatures:
  fighter: {side: party, zone: kitchen}
  rogue: {side: party, zone: kitchen}
  ogre: {side: foes, zone: kitchen}
  goblin: {side: foes, zone: kitchen}
melees:
  - [fighter, rogue, ogre]
steps:
  - {do: engage, actor: fighter, target: goblin, expect: {provokes: [ogre], melees: [[fighter, goblin], [rogue, ogre]]}}
  - {do: go, actor: rogue, zone: yard, expect: {provokes: [ogre], zones: {rogue: yard}, melees: [[fighter, goblin]]}}
