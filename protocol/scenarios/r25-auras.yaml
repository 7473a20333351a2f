title: "R25: an aura covers its bearer's melee or zone, and follows them"
zones:
  hall: {adjacent: [porch]}
  porch: {}
creatures:
  cleric: {side: party, zone: hall}
  ogre: {side: foes, zone: hall}
  goblin: {side: foes, zone: hall}
  archer: {side: foes, zone: porch}
steps:
  - do: use
    actor: cleric
    item: {identifier: wide-aura, range: self, area: 15 ft emanation, traits: [aura], affects: enemies}
    expect: {zones: {cleric: hall, ogre: hall}, covers: {wide-aura: [ogre, goblin]}}
  - {do: go, actor: cleric, zone: porch, expect: {covers: {wide-aura: [archer]}}}
  - do: use
    actor: ogre
    item: {identifier: stench, range: self, area: 10 ft emanation, traits: [aura]}
    expect: {covers: {stench: []}}
  - {do: engage, actor: ogre, target: goblin, expect: {covers: {stench: [goblin]}}}
