title: "H11: round and square areas hit everything; lines and cones are halved and hit some melees"
zones:
  hall: {adjacent: [porch]}
  porch: {}
creatures:
  wizard: {side: party, zone: hall}
  fighter: {side: party, zone: hall}
  ogre: {side: foes, zone: hall}
  goblin: {side: foes, zone: hall}
  rat: {side: foes, zone: hall}
  archer: {side: foes, zone: porch}
melees:
  - [fighter, ogre]
steps:
  - {do: use, actor: archer, item: {range: 90 ft, area: 20 ft circle}, zone: hall, expect: &all {targets: [wizard, fighter, ogre, goblin, rat]}}
  - {do: use, actor: archer, item: {range: 90 ft, area: 20 ft cylinder}, zone: hall, expect: *all}
  - {do: use, actor: archer, item: {range: 90 ft, area: 20 ft cube}, zone: hall, expect: *all}
  - {do: use, actor: archer, item: {range: 90 ft, area: 20 ft square}, zone: hall, expect: *all}
  - {do: use, actor: archer, item: {range: 90 ft, area: 20 ft sphere}, zone: hall, expect: *all}
  # 100 ft would be the battlefield; halved, it is two melees within one zone.
  - do: use
    actor: wizard
    item: &bolt {name: Lightning Bolt, range: self, area: 100 ft line, spell_level: 3}
    at: [ogre, goblin]
    expect: {targets: [ogre, fighter, goblin]}
  - {do: use, actor: wizard, item: *bolt, at: [ogre, archer], expect: {refused: true}}
  - {do: use, actor: wizard, item: {range: self, area: 130 ft line, spell_level: 3}, at: [rat, archer], expect: {targets: [rat, archer]}}
  # 15 ft would be a zone; halved, it is one melee.
  - {do: use, actor: ogre, item: {name: Burning Hands, range: self, area: 15 ft cone, spell_level: 1}, expect: {targets: [fighter]}}
