title: Finer points of moving
zones:
  hall: {adjacent: [cellar]}
  cellar: {obscuring: true}
creatures:
  lurker: {side: foes, zone: hall, hidden: true}
  fighter: {side: party, zone: hall}
  prisoner: {side: foes, zone: hall, statuses: [grappled]}
  sleeper: {side: party, zone: hall, statuses: [sleeping]}
  frozen: {side: party, zone: hall, speed: 10, changes: [{source: frost, change: -10 ft}]}
  rogue: {side: party, zone: cellar}
  goblin: {side: foes, zone: cellar}
  bat: {side: foes, zone: cellar, traits: [blindsight]}
melees:
  - [lurker, fighter, prisoner]
  - [rogue, goblin, bat]
steps:
  - {do: leave, actor: lurker, expect: {provokes: []}}
  - {do: leave, actor: rogue, expect: {provokes: [bat]}}
  - {do: go, actor: sleeper, zone: cellar, expect: {refused: cannot_move}}
  - {do: go, actor: frozen, zone: cellar, expect: {refused: cannot_move}}
  - {do: formation, creatures: [frozen, fighter], expect: {refused: not_a_formation}}
  - {do: go, actor: fighter, zone: cellar, dragging: [lurker], roll: 20, expect: {refused: not_engaged_with}}
  - {do: go, actor: fighter, zone: cellar, dragging: [prisoner], roll: 20, expect: {provokes: [], zones: {prisoner: cellar}}}
  - {do: teleport, actor: frozen, target: bat, expect: {melees: [[fighter, prisoner], [frozen, goblin, bat]]}}
