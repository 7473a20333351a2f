title: "R45: nobody grapples or shoves one much larger, and a player needs a failed save or the GM's word"
creatures:
  fighter: {side: party}
  ogre: {side: foes, size: large}
  giant: {side: foes, size: huge}
melees:
  - [fighter, ogre, giant]
steps:
  - {do: carry, actor: fighter, target: giant, how: grapple, expect: {refused: too_large}}
  - {do: push, actor: fighter, target: giant, expect: {refused: too_large}}
  - {do: carry, actor: fighter, target: giant, how: grapple, by: player, expect: {refused: too_large}}
  - {do: carry, actor: fighter, target: ogre, how: grapple, by: player, expect: {refused: tries_grapple}}
  - {do: push, actor: fighter, target: ogre, by: player, expect: {refused: tries_push}}
  - {do: use, actor: fighter, item: {name: Shove, range: 5 ft, traits: [push]}, at: giant, expect: {offers: [], notes: [too_large]}}
  - {do: use, actor: fighter, item: {name: Grapple, range: 5 ft, traits: [grapple]}, at: ogre, expect: {offers: [seize]}}
  - {do: seize, actor: fighter, target: ogre, how: grapple, by: player}
  - {do: use, actor: fighter, item: {name: Thunderwave, range: self, area: 15 ft cube, spell_level: 1, traits: [push]}}
  - {do: push, actor: fighter, target: giant, by: player, expect: {melees: [[fighter, ogre]]}}
