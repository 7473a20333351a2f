title: "R8: each enemy who can act, react and see may attack one who walks out"
creatures:
  rogue: {side: party}
  cleric: {side: party}
  monk: {side: party}
  owl: {side: party, traits: [flyby], statuses: [flying]}
  ghost: {side: party, statuses: [invisible]}
  ogre: {side: foes}
  dragon: {side: foes, traits: [blindsight]}
  stunned: {side: foes, statuses: [stunned]}
  blind: {side: foes, statuses: [blinded]}
melees:
  - [rogue, cleric, monk, owl, ghost, ogre, dragon, stunned, blind]
steps:
  - {do: leave, actor: owl, expect: {provokes: []}}
  - {do: disengage, actor: monk}
  - {do: leave, actor: monk, expect: {provokes: []}}
  - {do: leave, actor: ghost, expect: {provokes: [dragon]}}
  - {do: leave, actor: rogue, attacks: [ogre], expect: {provokes: [ogre, dragon], reactions: {ogre: false, dragon: true}}}
  - {do: leave, actor: cleric, expect: {provokes: [dragon]}}
