title: "R8: a mover whom the attacks drop or stop stays"
zones:
  kitchen: {adjacent: [yard]}
  yard: {}
creatures:
  rogue: {side: party, zone: kitchen, initiative: 20}
  bard: {side: party, zone: kitchen, initiative: 15}
  ogre: {side: foes, zone: kitchen, initiative: 10}
  troll: {side: foes, zone: kitchen, initiative: 5}
melees:
  - [rogue, bard, ogre, troll]
steps:
  # The damage is entered after the move...
  - {do: next_turn}
  - {do: go, actor: rogue, zone: yard, attacks: [ogre]}
  - {do: status, actor: rogue, add: [unconscious], expect: {zones: {rogue: kitchen}, reactions: {ogre: false}}}
  # ...or before it.
  - {do: next_turn}
  - {do: status, actor: bard, add: [grappled]}
  - {do: go, actor: bard, zone: yard, attacks: [troll], expect: {melees: [[rogue, bard, ogre, troll]]}}
