title: "H12: a line or cone hits one to four melees, by level"
creatures:
  hero: {side: party}
  a: {side: foes}
  b: {side: foes}
  c: {side: foes}
  d: {side: foes}
  e: {side: foes}
steps:
  # At each step of the tables: the level below cannot hit that many, and the level above can.
  - {do: use, actor: hero, item: {range: self, area: 60 ft cone, spell_level: 2}, at: [a, b], expect: {refused: too_many_melees}}
  - {do: use, actor: hero, item: {range: self, area: 60 ft cone, spell_level: 3}, at: [a, b], expect: {targets: [a, b]}}
  - {do: use, actor: hero, item: {range: self, area: 60 ft cone, spell_level: 5}, at: [a, b, c], expect: {refused: too_many_melees}}
  - {do: use, actor: hero, item: {range: self, area: 60 ft cone, spell_level: 6}, at: [a, b, c], expect: {targets: [a, b, c]}}
  - {do: use, actor: hero, item: {range: self, area: 60 ft cone, spell_level: 8}, at: [a, b, c, d], expect: {refused: too_many_melees}}
  - {do: use, actor: hero, item: {range: self, area: 60 ft cone, spell_level: 9}, at: [a, b, c, d], expect: {targets: [a, b, c, d]}}
  - {do: use, actor: hero, item: {range: self, area: 60 ft cone, spell_level: 9}, at: [a, b, c, d, e], expect: {refused: too_many_melees}}

  - {do: use, actor: hero, item: {range: self, area: 60 ft line, gained_at: 4}, at: [a, b], expect: {refused: too_many_melees}}
  - {do: use, actor: hero, item: {range: self, area: 60 ft line, gained_at: 5}, at: [a, b], expect: {targets: [a, b]}}
  - {do: use, actor: hero, item: {range: self, area: 60 ft line, gained_at: 10}, at: [a, b, c], expect: {refused: too_many_melees}}
  - {do: use, actor: hero, item: {range: self, area: 60 ft line, gained_at: 11}, at: [a, b, c], expect: {targets: [a, b, c]}}
  - {do: use, actor: hero, item: {range: self, area: 60 ft line, gained_at: 16}, at: [a, b, c, d], expect: {refused: too_many_melees}}
  - {do: use, actor: hero, item: {range: self, area: 60 ft line, gained_at: 17}, at: [a, b, c, d], expect: {targets: [a, b, c, d]}}
  - {do: use, actor: hero, item: {range: self, area: 60 ft line, gained_at: 20}, at: [a, b, c, d, e], expect: {refused: too_many_melees}}
