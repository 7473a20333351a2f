title: "R21: the level of a cantrip, an upcast spell, a monster's breath, and of what has none"
creatures:
  hero: {side: party}
  wyrmling: {side: foes, cr: 1/2}
  dragon: {side: foes, cr: 24}
  a: {side: party}
  b: {side: party}
  c: {side: party}
steps:
  - {do: use, actor: hero, item: {range: self, area: 30 ft line, spell_level: 0}, at: [a, b], expect: {refused: too_many_melees}}
  - {do: use, actor: hero, item: {range: self, area: 100 ft line, spell_level: 6}, at: [a, b, c], expect: {targets: [a, b, c]}}
  - {do: use, actor: hero, item: {range: self, area: 100 ft line, spell_level: 6}, at: [a], expect: {targets: [a]}}
  - {do: use, actor: hero, item: &breath {range: self, area: 60 ft cone}, at: [a, b], expect: {refused: too_many_melees}}
  - {do: use, actor: wyrmling, item: *breath, at: [a], expect: {targets: [a]}}
  - {do: use, actor: wyrmling, item: *breath, at: [a, b], expect: {refused: too_many_melees}}
  - {do: use, actor: dragon, item: *breath, at: [hero, a, b, c], expect: {targets: [hero, a, b, c]}}
  - {do: use, actor: dragon, item: *breath, at: [hero, a, b, c, wyrmling], expect: {refused: too_many_melees}}
  # A monster's spell goes by its level, and a melee-sized area holds one melee at any level.
  - {do: use, actor: dragon, item: {range: self, area: 60 ft cone, spell_level: 1}, at: [a, b], expect: {refused: too_many_melees}}
  - {do: use, actor: hero, item: {range: 60 ft, area: 20 ft line, spell_level: 9}, at: [a, b], expect: {refused: true}}
