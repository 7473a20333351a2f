title: "H10: an area is a melee, a zone or the battlefield"
zones:
  tower: {}
  field: {}
creatures:
  wizard: {side: party, zone: tower}
  fighter: {side: party, zone: field}
  ogre: {side: foes, zone: field}
  goblin: {side: foes, zone: field}
melees:
  - [fighter, ogre]
steps:
  - {do: use, actor: wizard, item: {range: 150 ft}, at: [ogre], expect: {targets: [ogre]}}
  - {do: use, actor: wizard, item: {range: 150 ft, area: 10 ft sphere}, at: [ogre], expect: {targets: [ogre, fighter]}}
  - {do: use, actor: wizard, item: {range: 150 ft, area: 11 ft sphere}, zone: field, expect: {targets: [ogre, fighter, goblin]}}
  - {do: use, actor: wizard, item: {range: 150 ft, area: 60 ft sphere}, at: [goblin], expect: {targets: [ogre, fighter, goblin]}}
  - {do: use, actor: wizard, item: {range: 150 ft, area: 61 ft sphere}, expect: {targets: [ogre, fighter, goblin, wizard]}}
