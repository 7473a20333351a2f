title: "R5: one move a round; Dash adds one, and so does doubled speed"
zones:
  a: {adjacent: [b]}
  b: {}
creatures:
  rogue: {side: party, zone: a}
steps:
  - {do: go, actor: rogue, zone: b}
  - {do: go, actor: rogue, zone: a, expect: {refused: no_moves_left, notes: [try_dash]}}
  - {do: dash, actor: rogue}
  - {do: go, actor: rogue, zone: a, expect: {moves: {rogue: 0}}}
  - {do: speed, actor: rogue, source: haste, change: double}
  - {do: next_round, expect: {moves: {rogue: 2}}}
  - {do: go, actor: rogue, zone: b}
  - {do: go, actor: rogue, zone: a}
  - {do: go, actor: rogue, zone: b, expect: {refused: no_moves_left}}
  - {do: dash, actor: rogue, expect: {moves: {rogue: 1}}}
