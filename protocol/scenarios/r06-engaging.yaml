title: "R6: engaging needs the same zone and joins the whole melee"
zones:
  kitchen: {adjacent: [yard]}
  yard: {}
creatures:
  ranger: {side: party, zone: yard}
  fighter: {side: party, zone: kitchen}
  ogre: {side: foes, zone: kitchen}
melees:
  - [fighter, ogre]
steps:
  - {do: engage, actor: ranger, target: ogre, expect: {refused: other_zone}}
  - {do: go, actor: ranger, zone: kitchen, expect: {melees: [[fighter, ogre]]}}
  - {do: next_round}
  - {do: engage, actor: ranger, target: ogre, expect: {melees: [[fighter, ogre, ranger]]}}
