title: "R1: a creature is in one zone and at most one melee, which has two or more members"
creatures:
  fighter: {side: party}
  cleric: {side: party}
  wizard: {side: party}
  ogre: {side: foes}
steps:
  - {do: engage, actor: cleric, target: fighter, expect: {melees: [[cleric, fighter]]}}  # allies alone
  - {do: use, actor: wizard, item: {range: 60 ft, area: 10 ft sphere}, at: [ogre], expect: {targets: [ogre]}}  # a melee of one
  - {do: engage, actor: fighter, target: ogre, expect: {melees: [[fighter, ogre]], provokes: []}}
