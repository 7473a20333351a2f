title: "R4: areas hit hidden creatures, and only the GM is told"
zones:
  hall: {}
  gallery: {}
creatures:
  wizard: {side: party, zone: gallery}
  fighter: {side: party, zone: hall}
  ogre: {side: foes, zone: hall}
  lurker: {side: foes, zone: hall, hidden: true}
melees:
  - [fighter, lurker]
steps:
  - {do: sync, expect: {melees: [[fighter, lurker]], player_melees: [], player_zones: []}}
  - do: use
    actor: wizard
    item: {range: 150 ft, area: 20 ft sphere}
    zone: hall
    expect: {targets: [fighter, ogre, lurker], player_targets: [fighter, ogre]}
  - {do: use, by: player, actor: wizard, item: {range: 120 ft}, at: [lurker], expect: {refused: unknown_creature}}
  - {do: engage, actor: ogre, target: fighter, expect: {player_melees: [[fighter, ogre]]}}
  - {do: reveal, actor: lurker, expect: {player_melees: [[fighter, ogre, lurker]]}}
