title: "R8: a reaction returns when its owner's turn starts"
creatures:
  rogue: {side: party, initiative: 20}
  cleric: {side: party, initiative: 15}
  ogre: {side: foes, initiative: 10}
  bard: {side: party, initiative: 5}
melees:
  - [rogue, cleric, ogre, bard]
steps:
  - {do: next_turn, expect: {turn: rogue}}
  - {do: leave, actor: rogue, attacks: [ogre]}
  - {do: next_turn, expect: {turn: cleric, reactions: {ogre: false}}}
  - {do: next_turn, expect: {turn: ogre, reactions: {ogre: true}}}
  - {do: next_turn}
  - {do: leave, actor: bard, attacks: [ogre]}
  - {do: next_turn, expect: {round: 2, turn: rogue, reactions: {ogre: false}}}
