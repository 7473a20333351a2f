title: "Option refusals: warn"
options: {refusals: warn}
zones:
  kitchen: {}
  cellar: {}
creatures:
  rogue: {side: party, zone: kitchen}
steps:
  - {do: go, actor: rogue, zone: cellar, expect: {zones: {rogue: cellar}, notes: [not_adjacent]}}
