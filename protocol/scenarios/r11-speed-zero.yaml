title: "R11: speed 0 means no move, and no change to initiative"
zones:
  kitchen: {adjacent: [yard]}
  yard: {}
creatures:
  grappled: {side: party, zone: kitchen, statuses: [grappled]}
  restrained: {side: party, zone: kitchen, statuses: [restrained]}
  paralyzed: {side: party, zone: kitchen, statuses: [paralyzed]}
  petrified: {side: party, zone: kitchen, statuses: [petrified]}
  unconscious: {side: party, zone: kitchen, statuses: [unconscious]}
  rooted: {side: party, zone: kitchen, changes: [{source: roots, change: zero}]}
steps:
  - {do: go, actor: grappled, zone: yard, expect: {refused: cannot_move}}
  - {do: go, actor: restrained, zone: yard, expect: {refused: cannot_move}}
  - {do: go, actor: paralyzed, zone: yard, expect: {refused: true}}
  - {do: go, actor: petrified, zone: yard, expect: {refused: true}}
  - {do: go, actor: unconscious, zone: yard, expect: {refused: true}}
  - {do: engage, actor: rooted, target: grappled, expect: {refused: cannot_move}}
  - {do: next_round, expect: {initiative: {grappled: 0, rooted: 0}}}
