title: "R20: an emanation counts as a sphere, and a wall as a line"
zones:
  hall: {}
  gallery: {}
creatures:
  druid: {side: party, zone: hall}
  a: {side: foes, zone: hall}
  b: {side: foes, zone: hall}
  c: {side: foes, zone: hall}
  archer: {side: foes, zone: gallery}
steps:
  - {do: use, actor: druid, item: {range: self, area: 15 ft emanation}, expect: {targets: [a, b, c]}}
  - {do: use, actor: druid, item: &wall {range: 120 ft, area: 100 ft wall, spell_level: 4}, at: [a, b], expect: {targets: [a, b]}}
  - {do: use, actor: druid, item: *wall, at: [a, b, c], expect: {refused: too_many_melees}}
  - {do: use, actor: druid, item: *wall, at: [a, archer], expect: {refused: true}}
