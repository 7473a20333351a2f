title: "R9: one movement roll a move, whatever the hindrances"
zones:
  road: {adjacent: [mud, field]}
  mud: {difficult: true}
  field: {}
creatures:
  fallen: {side: party, zone: road, statuses: [prone]}
  slowed: {side: party, zone: road, changes: [{source: slow, change: half}]}
  porter: {side: party, zone: road}
  prisoner: {side: foes, zone: road, statuses: [grappled]}
  climber: {side: party, zone: road}
  wader: {side: party, zone: mud}
  wretch: {side: party, zone: mud, statuses: [prone], changes: [{source: slow, change: half}]}
  eagle: {side: party, zone: road, statuses: [flying]}
  druid: {side: party, zone: road, traits: [ignores_terrain]}
  squire: {side: party, zone: mud}
  toad: {side: foes, zone: mud}
melees:
  - [porter, prisoner]
  - [squire, toad]
steps:
  - {do: go, actor: fallen, zone: field, roll: 10, expect: {rolled: true}}
  - {do: go, actor: slowed, zone: field, roll: 10, expect: {rolled: true}}
  - {do: go, actor: porter, zone: field, dragging: [prisoner], roll: 10, expect: {rolled: true, zones: {prisoner: field}}}
  - {do: go, actor: climber, zone: field, obstacle: true, roll: 10, expect: {rolled: true}}
  - {do: go, actor: wader, zone: road, roll: 10, expect: {rolled: true}}
  - {do: go, actor: wretch, zone: road, obstacle: true, roll: 10, expect: {rolled: true, zones: {wretch: road}}}
  - {do: go, actor: eagle, zone: mud, expect: {rolled: false}}
  - {do: go, actor: druid, zone: mud, expect: {rolled: false}}
  - {do: leave, actor: squire, expect: {rolled: false}}
  - {do: engage, actor: toad, target: druid, roll: 10, expect: {rolled: true}}
