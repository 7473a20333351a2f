title: "R3: the dead and spell markers are never targets; the dying stay and threaten nobody"
zones:
  hall: {}
  gallery: {}
creatures:
  wizard: {side: party, zone: gallery}
  rogue: {side: party, zone: hall}
  spiritual-weapon: {side: party, zone: hall, traits: [marker]}
  goblin: {side: foes, zone: hall}
  ogre: {side: foes, zone: hall}
melees:
  - [rogue, goblin, ogre]
steps:
  - {do: status, actor: goblin, add: [dead], expect: {melees: [[rogue, ogre]]}}
  - {do: status, actor: rogue, add: [unconscious], expect: {melees: [[rogue, ogre]]}}
  - {do: use, actor: wizard, item: {range: 150 ft, area: 20 ft sphere}, zone: hall, expect: {targets: [rogue, ogre]}}
  - {do: use, actor: wizard, item: {range: 120 ft}, at: [goblin], expect: {refused: true}}
  - {do: use, actor: wizard, item: {range: 120 ft}, at: [spiritual-weapon], expect: {refused: true}}
  - {do: leave, actor: ogre, expect: {provokes: []}}
