title: Finer points of aiming and of lasting effects
zones:
  hall: {}
  gallery: {}
creatures:
  druid: {side: party, zone: gallery, initiative: 20}
  weapon: {side: party, zone: hall, traits: [marker], bystander: true}
  ogre: {side: foes, zone: hall, initiative: 10}
  spy: {side: foes, zone: hall, hidden: true, bystander: true}
steps:
  - {do: next_turn}
  - {do: use, actor: ogre, item: {range: self, area: 15 ft cone}, expect: {targets: []}}
  - {do: use, actor: weapon, item: {range: 5 ft, attack: melee}, at: [ogre], expect: {targets: [ogre]}}
  - do: use
    actor: druid
    item: {identifier: mist, range: 90 ft, area: 20 ft cube, traits: [zone], rounds: 1}
    zone: hall
    expect: {targets: [ogre]}
  - do: use
    actor: druid
    item: {identifier: thorns, range: 90 ft, area: 20 ft cube, traits: [zone]}
    zone: mist
    expect: {zones: {ogre: thorns}, covers: {mist: [ogre], thorns: [ogre]}}
  - {do: next_turn, expect: {effects: [mist, thorns]}}
  - {do: next_turn, expect: {turn: druid, effects: [thorns], zones: {ogre: thorns}}}
