title: "R12: a push is free and provokes nothing; a pull joins the puller's melee"
zones:
  bridge: {adjacent: [river]}
  river: {difficult: true}
creatures:
  fighter: {side: party, zone: bridge}
  druid: {side: party, zone: bridge}
  ogre: {side: foes, zone: bridge}
  goblin: {side: foes, zone: bridge}
melees:
  - [fighter, druid, ogre, goblin]
steps:
  - {do: push, targets: [ogre, goblin], expect: {provokes: [], melees: [[fighter, druid]], moves: {ogre: 1}}}
  - {do: pull, actor: druid, target: goblin, expect: {provokes: [], melees: [[fighter, druid, goblin]], moves: {goblin: 1}}}
  - {do: push, target: goblin, zone: river, expect: {rolled: false, zones: {goblin: river}}}
