title: "R23: a lasting area is a zone that holds those it caught, and gives them back"
zones:
  kitchen: {adjacent: [bedroom]}
  bedroom: {adjacent: [latrine]}
  latrine: {adjacent: [yard]}
  yard: {}
creatures:
  wizard: {side: party, zone: kitchen}
  fighter: {side: party, zone: bedroom}
  ogre: {side: foes, zone: bedroom}
  rat: {side: foes, zone: latrine}
melees:
  - [fighter, ogre]
steps:
  - do: use
    actor: wizard
    item: &cloudkill {identifier: cloudkill, range: 120 ft, area: 20 ft sphere, spell_level: 5}
    zone: bedroom
    expect:
      zones: {fighter: cloudkill, ogre: cloudkill}
      melees: [[fighter, ogre]]
      adjacent: {cloudkill: [bedroom, kitchen, latrine]}
  - {do: end, effect: cloudkill, expect: {effects: [], zones: {fighter: bedroom, ogre: bedroom}, melees: [[fighter, ogre]]}}
  - {do: use, actor: wizard, item: *cloudkill, zone: bedroom}
  - do: shift
    effect: cloudkill
    zone: latrine
    expect: {zones: {rat: cloudkill, ogre: bedroom}, melees: [[fighter, ogre]], adjacent: {cloudkill: [latrine, bedroom, yard]}}
