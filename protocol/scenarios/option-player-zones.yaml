title: "Option player_zones: shown (R4)"
options: {player_zones: shown}
zones:
  kitchen: {adjacent: [bedroom]}
  bedroom: {}
creatures:
  fighter: {side: party, zone: kitchen}
steps:
  - {do: sync, expect: {player_zones: [kitchen, bedroom]}}
  - {do: options, player_zones: hidden, expect: {player_zones: []}}
