title: "R10: a failed roll spends the move, provokes, and still leaves the creature standing"
zones:
  kitchen: {adjacent: [yard]}
  yard: {}
creatures:
  wizard: {side: party, zone: kitchen, statuses: [prone]}
  ogre: {side: foes, zone: kitchen}
melees:
  - [wizard, ogre]
steps:
  - do: go
    actor: wizard
    zone: yard
    roll: 1
    expect: {provokes: [ogre], melees: [], zones: {wizard: kitchen}, moves: {wizard: 0}, statuses: {wizard: []}}
  - {do: next_round}
  - {do: go, actor: wizard, zone: yard, expect: {rolled: false}}
