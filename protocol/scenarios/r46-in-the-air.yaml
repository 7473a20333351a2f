title: "R46: an area may burst in the air"
creatures:
  wizard: {side: party, items: [{name: Fireball, range: 150 ft, area: 20 ft sphere}]}
  harpy: {side: foes, traits: [flies], aloft: true}
  ogre: {side: foes}
steps:
  - {do: use, actor: wizard, item: Fireball, at: harpy, air: true, expect: {targets: [harpy]}}
  - {do: use, actor: wizard, item: Fireball, at: harpy, expect: {targets: [harpy, ogre, wizard]}}
