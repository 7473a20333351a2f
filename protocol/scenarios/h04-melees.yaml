title: "H4: nobody is in a melee until they move into it or travel in tight formation"
creatures:
  fighter: {side: party}
  cleric: {side: party}
  ogre: {side: foes}
steps:
  - {do: sync, expect: {melees: []}}
  - {do: use, actor: fighter, item: {range: 5 ft, attack: melee}, at: [ogre], expect: {refused: true}}
  - {do: formation, creatures: [fighter, cleric], expect: {melees: [[fighter, cleric]], moves: {fighter: 1, cleric: 1}}}
  - {do: engage, actor: ogre, target: cleric, expect: {player_melees: [[fighter, cleric, ogre]]}}
  - {do: use, actor: fighter, item: {range: 5 ft, attack: melee}, at: [ogre], expect: {targets: [ogre]}}
