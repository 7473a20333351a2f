title: "H8: a push takes a creature out of its melee, not out of its zone"
zones:
  kitchen: {adjacent: [yard]}
  yard: {}
creatures:
  fighter: {side: party, zone: kitchen}
  cleric: {side: party, zone: kitchen}
  ogre: {side: foes, zone: kitchen}
melees:
  - [fighter, cleric, ogre]
steps:
  - {do: push, target: ogre, expect: {melees: [[fighter, cleric]], zones: {ogre: kitchen}}}
