title: "R24: a spell-made zone may be difficult or block sight; a vast one marks every zone"
zones:
  hall: {adjacent: [porch]}
  porch: {adjacent: [garden]}
  garden: {}
creatures:
  druid: {side: party, zone: garden}
  rogue: {side: party, zone: hall}
  ogre: {side: foes, zone: hall}
  goblin: {side: foes, zone: porch}
melees:
  - [rogue, ogre]
steps:
  - {do: use, actor: druid, item: {identifier: fog-cloud, range: 120 ft, area: 20 ft sphere}, zone: hall}
  - {do: leave, actor: rogue, expect: {provokes: []}}
  - {do: end, effect: fog-cloud}
  - {do: use, actor: druid, item: {identifier: spike-growth, range: 150 ft, area: 20 ft sphere}, zone: porch}
  - {do: go, actor: goblin, zone: hall, roll: 9, expect: {rolled: true, zones: {goblin: spike-growth}}}
  - {do: end, effect: spike-growth}
  - do: use
    actor: druid
    item: {identifier: brambles, range: 150 ft, area: 100 ft sphere, traits: [zone, difficult]}
    expect: {effects: [brambles], zones: {ogre: hall, goblin: porch, druid: garden}}
  - {do: go, actor: ogre, zone: porch, roll: 10, expect: {rolled: true}}
