title: "H2: players need not know the zones"
zones:
  kitchen: {adjacent: [bedroom]}
  bedroom: {}
creatures:
  fighter: {side: party, zone: kitchen}
  ogre: {side: foes, zone: bedroom}
steps:
  # The refusal comes with the way to do it.
  - {do: engage, by: player, actor: fighter, target: ogre, expect: {refused: true, notes: [try_go]}}
  - {do: go, actor: fighter, zone: bedroom, expect: {player_zones: []}}
