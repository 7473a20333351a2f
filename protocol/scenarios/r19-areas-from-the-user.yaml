title: "R19: an area at range self starts at its user and leaves them out"
zones:
  hall: {adjacent: [porch]}
  porch: {}
creatures:
  wizard: {side: party, zone: hall}
  monk: {side: party, zone: hall}
  goblin: {side: foes, zone: hall}
  ogre: {side: foes, zone: hall}
  archer: {side: foes, zone: porch}
melees:
  - [wizard, monk, goblin]
steps:
  - {do: use, actor: wizard, item: &hands {name: Burning Hands, range: self, area: 15 ft cone}, expect: {targets: [monk, goblin]}}
  - {do: use, actor: wizard, item: *hands, at: [ogre], expect: {refused: true}}
  - {do: use, actor: wizard, item: *hands, include_self: true, expect: {targets: [wizard, monk, goblin]}}
  - {do: use, actor: wizard, item: {range: self, area: 15 ft cube}, expect: {targets: [monk, goblin, ogre]}}
  - {do: use, actor: wizard, item: {range: self, area: 15 ft cube}, zone: porch, expect: {refused: true}}
  - {do: use, actor: wizard, item: {range: self, area: 30 ft sphere, affects: allies}, expect: {targets: [wizard, monk]}}
  - {do: use, actor: wizard, item: {name: Fireball, range: 150 ft, area: 20 ft sphere}, zone: hall, expect: {targets: [wizard, monk, goblin, ogre]}}
