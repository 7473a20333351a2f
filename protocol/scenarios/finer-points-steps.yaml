title: "Finer points: a passenger, thorns underfoot, and Disengage ends with the turn"
zones:
  cell: {adjacent: [yard]}
  yard: {}
creatures:
  mage: {side: party, zone: cell, initiative: 15}
  page: {side: party, zone: cell, initiative: 10}
  orc: {side: foes, zone: cell, initiative: 5}
  wolf: {side: foes, zone: yard, initiative: 1}
melees:
  - [mage, page, orc]
steps:
  - {do: next_turn}
  - {do: disengage, actor: mage}
  - {do: next_turn}
  - {do: leave, actor: mage, expect: {provokes: [orc]}}
  - {do: undo}
  - {do: use, actor: mage, item: {range: self, traits: [teleport, companion]}}
  - {do: go, actor: mage, zone: yard, together: [page], expect: {provokes: [], zones: {page: yard}}}
  - {do: use, actor: mage, item: {identifier: thorns, range: 60 ft, area: 20 ft sphere, traits: [zone, exposes_within], triggers: [enter]}, zone: yard}
  - {do: next_turn}
  - {do: engage, actor: wolf, target: mage, expect: {targets: [wolf], notes: [exposed_within]}}
