title: "R26: whoever enters a harmful area or starts a turn in it is reported once a turn"
zones:
  hall: {adjacent: [porch]}
  porch: {}
creatures:
  cleric: {side: party, zone: hall, initiative: 20}
  goblin: {side: foes, zone: porch, initiative: 10, changes: [{source: haste, change: double}]}
steps:
  - {do: next_turn}
  - do: use
    actor: cleric
    item:
      identifier: guardians
      range: self
      area: 15 ft emanation
      affects: enemies
      traits: [aura]
      triggers: [enter, start]
      concentration: true
  - {do: next_turn, expect: {turn: goblin, targets: []}}
  - {do: dash, actor: goblin}
  - {do: go, actor: goblin, zone: hall, expect: {targets: [goblin]}}
  - {do: go, actor: goblin, zone: porch, expect: {targets: []}}
  - {do: go, actor: goblin, zone: hall, expect: {targets: []}}
  - {do: next_turn, expect: {turn: cleric, targets: []}}
  - {do: next_turn, expect: {turn: goblin, targets: [goblin]}}
  - {do: sync, expect: {targets: []}}
  - {do: status, actor: cleric, add: [unconscious], expect: {effects: []}}
