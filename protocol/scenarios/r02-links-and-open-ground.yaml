title: "R2: links work both ways, and the ground outside is one more zone"
zones:
  kitchen: {adjacent: [bedroom, outside]}
  bedroom: {}
creatures:
  cook: {side: party, zone: bedroom}
  wolf: {side: foes, zone: outside}
steps:
  - {do: go, actor: cook, zone: kitchen, expect: {zones: {cook: kitchen}, adjacent: {bedroom: [kitchen], outside: [kitchen]}}}
  - {do: go, actor: wolf, zone: kitchen, expect: {zones: {wolf: kitchen}}}
