title: "R13: a teleport is free; up to 60 ft it reaches an adjacent zone, beyond that any"
zones:
  kitchen: {adjacent: [bedroom], difficult: true}
  bedroom: {adjacent: [latrine]}
  latrine: {}
creatures:
  wizard: {side: party, zone: kitchen, statuses: [grappled]}
  ogre: {side: foes, zone: kitchen}
melees:
  - [wizard, ogre]
steps:
  - {do: teleport, actor: wizard, zone: latrine, feet: 60 ft, expect: {refused: teleport_too_far}}
  - do: teleport
    actor: wizard
    zone: bedroom
    feet: 60 ft
    expect: {provokes: [], rolled: false, melees: [], zones: {wizard: bedroom}}
  - {do: teleport, actor: ogre, zone: latrine, feet: 61 ft, expect: {zones: {ogre: latrine}, moves: {ogre: 1}}}
