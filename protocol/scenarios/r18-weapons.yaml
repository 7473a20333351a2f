title: "R18: long range, thrown weapons, reach, and shooting from a melee"
zones:
  hall: {adjacent: [porch]}
  porch: {}
creatures:
  fighter:
    side: party
    zone: hall
    items:
      - {name: Javelin, range: 30 ft, long_range: 120 ft, reach: 5 ft, attack: ranged}
      - {name: Sling, range: 30 ft, long_range: 120 ft, attack: ranged}
  giant:
    side: foes
    zone: hall
    items:
      - {name: Tree, range: 15 ft, attack: melee}
  goblin: {side: foes, zone: hall}
  archer: {side: foes, zone: porch}
steps:
  - {do: use, actor: fighter, item: Javelin, at: [goblin], expect: {mode: ranged, disadvantage: false}}
  - {do: use, actor: fighter, item: Javelin, at: [archer], expect: {targets: [archer], disadvantage: [long_range]}}
  - {do: use, actor: giant, item: Tree, at: [fighter], expect: {targets: [fighter], disadvantage: false}}
  - {do: engage, actor: fighter, target: goblin, expect: {provokes: []}}
  - {do: use, actor: fighter, item: Javelin, at: [goblin], expect: {mode: melee, disadvantage: false}}
  - {do: use, actor: fighter, item: Sling, at: [giant], expect: {disadvantage: [ranged_in_melee]}}
  - {do: status, actor: goblin, add: [stunned]}
  - {do: use, actor: fighter, item: Sling, at: [giant], expect: {disadvantage: false}}
  - {do: next_round}
  - {do: go, actor: fighter, zone: porch, expect: {provokes: []}}  # the giant threatens only its own melee
