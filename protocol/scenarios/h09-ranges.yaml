title: "H9: a range is self, melee, near or far"
zones:
  kitchen: {adjacent: [bedroom]}
  bedroom: {adjacent: [latrine]}
  latrine: {}
creatures:
  hero: {side: party, zone: kitchen}
  close: {side: foes, zone: kitchen}
  near: {side: foes, zone: kitchen}
  next-door: {side: foes, zone: bedroom}
  far: {side: foes, zone: latrine}
melees:
  - [hero, close]
steps:
  - {do: use, actor: hero, item: {name: Time Stop, range: self}, expect: {targets: [hero]}}
  - {do: use, actor: hero, item: {name: Cure Wounds, range: touch}, at: [close], expect: {targets: [close]}}
  - {do: use, actor: hero, item: {range: 10 ft}, at: [near], expect: {refused: out_of_range}}
  - {do: use, actor: hero, item: {range: 11 ft}, at: [near], expect: {targets: [near]}}
  - {do: use, actor: hero, item: {name: Ray of Frost, range: 60 ft}, at: [next-door], expect: {refused: out_of_range}}
  - {do: use, actor: hero, item: {range: 61 ft}, at: [far], expect: {targets: [far]}}
  - {do: use, actor: hero, item: {name: Longbow, range: 150 ft}, at: [far], expect: {targets: [far]}}
  # Range limits the point of origin, and the area spreads from there.
  - {do: use, actor: hero, item: {range: 60 ft, area: 20 ft sphere}, zone: bedroom, expect: {refused: true}}
  - {do: use, actor: hero, item: {range: 60 ft, area: 100 ft sphere}, expect: {targets: [hero, close, near, next-door, far]}}
