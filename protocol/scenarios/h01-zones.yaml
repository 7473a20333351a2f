title: "H1: the battlefield is divided into zones by what is there"
zones:
  kitchen: {adjacent: [bedroom]}
  bedroom: {adjacent: [latrine]}
  latrine: {}
creatures:
  rogue: {side: party, zone: kitchen, speed: 120}
  snail: {side: foes, zone: kitchen, speed: 5}
steps:
  # Distance plays no part: the quick and the slow both cross one zone.
  - {do: go, actor: rogue, zone: latrine, expect: {refused: not_adjacent}}
  - {do: go, actor: rogue, zone: bedroom, expect: {zones: {rogue: bedroom}}}
  - {do: go, actor: snail, zone: bedroom, expect: {zones: {snail: bedroom}}}
