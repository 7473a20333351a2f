title: "H3: cloudkill makes a new zone"
zones:
  hall: {adjacent: [stairs]}
  stairs: {}
creatures:
  wizard: {side: party, zone: stairs}
  goblin: {side: foes, zone: hall}
steps:
  - do: use
    actor: wizard
    item: {identifier: cloudkill, range: 120 ft, area: 20 ft sphere, spell_level: 5}
    zone: hall
    expect: {targets: [goblin], effects: [cloudkill], zones: {goblin: cloudkill, wizard: stairs}}
  - {do: go, actor: goblin, zone: hall, expect: {zones: {goblin: hall}}}
