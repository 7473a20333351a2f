title: "R17: the printed number decides, unrounded; 1.5 m is 5 ft"
zones:
  hall: {adjacent: [porch]}
  porch: {}
creatures:
  wizard: {side: party, zone: hall}
  fighter: {side: party, zone: hall}
  ogre: {side: foes, zone: hall}
  goblin: {side: foes, zone: hall}
  archer: {side: foes, zone: porch}
melees:
  - [fighter, ogre]
steps:
  - {do: use, actor: wizard, item: {name: Thunderwave, range: self, area: 15 ft cube}, expect: {targets: [fighter, ogre, goblin]}}
  - {do: use, actor: wizard, item: {name: Shatter, range: 60 ft, area: 10 ft sphere}, at: [ogre], expect: {targets: [fighter, ogre]}}
  - {do: use, actor: wizard, item: {range: 10.5 ft}, at: [goblin], expect: {targets: [goblin]}}
  - {do: use, actor: wizard, item: {range: touch}, at: [goblin], expect: {refused: out_of_range}}
  - {do: use, actor: wizard, item: {range: 3 m}, at: [goblin], expect: {refused: out_of_range}}
  - {do: use, actor: wizard, item: {range: 18 m}, at: [goblin], expect: {targets: [goblin]}}
  - {do: use, actor: wizard, item: {range: 18 m}, at: [archer], expect: {refused: out_of_range}}
  - {do: use, actor: wizard, item: {range: 36 m}, at: [archer], expect: {targets: [archer]}}
  - {do: use, actor: ogre, item: {range: self, area: 4.5 m cone}, expect: {targets: [fighter]}}
