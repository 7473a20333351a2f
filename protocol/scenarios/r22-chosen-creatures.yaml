title: "R22: range and area come first, and the user picks among those"
zones:
  hall: {adjacent: [porch]}
  porch: {}
creatures:
  wizard: {side: party, zone: porch}
  fighter: {side: party, zone: hall}
  ogre: {side: foes, zone: hall}
  goblin: {side: foes, zone: hall}
  rat: {side: foes, zone: porch}
steps:
  - {do: use, actor: wizard, item: {name: Magic Missile, range: 120 ft, most: 3}, at: [ogre, rat], expect: {targets: [ogre, rat]}}
  - {do: use, actor: wizard, item: {range: 60 ft, most: 3}, at: [ogre, rat], expect: {refused: out_of_range}}
  - do: use
    actor: wizard
    item: &slow {name: Slow, range: 120 ft, area: 40 ft cube, traits: [chosen], most: 6}
    zone: hall
    pick: [ogre, goblin]
    expect: {targets: [ogre, goblin]}
  - {do: use, actor: wizard, item: *slow, zone: hall, pick: [rat], expect: {refused: not_caught}}
  - {do: use, actor: wizard, item: {range: 120 ft, area: 30 ft sphere, affects: allies}, zone: hall, expect: {targets: [fighter]}}
