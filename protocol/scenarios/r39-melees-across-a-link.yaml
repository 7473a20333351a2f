title: "R39: a melee may lie across a link"
zones:
  gatehouse: {adjacent: [bridge]}
  bridge: {adjacent: [bank]}
  bank: {}
creatures:
  knight: {side: party, zone: gatehouse}
  mage: {side: party, zone: gatehouse}
  troll: {side: foes, zone: bridge}
  imp: {side: foes, zone: bridge}
steps:
  - {do: engage, actor: troll, target: knight, expect: {refused: other_zone}}
  - {do: guard, actor: knight, zone: bridge}
  - {do: engage, actor: troll, target: knight, expect: {melees: [[knight, troll]], zones: {troll: bridge}}}
  # Near range and a melee-sized area take in the whole melee. A zone-sized area goes by each one's zone.
  - {do: use, actor: mage, item: {name: Ray of Frost, range: 60 ft, attack: ranged}, at: troll, expect: {targets: [troll]}}
  - {do: use, actor: mage, item: {name: Ray of Frost, range: 60 ft, attack: ranged}, at: imp, expect: {refused: out_of_range}}
  - {do: use, actor: mage, item: {name: Shatter, range: 60 ft, area: 10 ft sphere}, at: troll, expect: {targets: [knight, troll]}}
  - {do: use, actor: mage, item: {name: Fireball, range: 150 ft, area: 20 ft sphere}, at: troll, expect: {targets: [troll, imp]}}
  - {do: unlink, zones: [gatehouse, bridge], expect: {melees: [], guards: {}}}
