# What version 3 adds to scenario-2.yaml.
version: 3
options: {edition: 2014}
creatures:
  witch: {side: foes, initiative: 20, sustains: [call]}
  knight: {side: party, initiative: 10}
  imp: {side: foes, summoner: witch, bond: call}
steps:
  - {do: next_turn}
  - {do: status, actor: knight, add: [charmed], source: witch, until: {end: knight, save: {ability: wis, dc: 14}}}
  - {do: status, actor: knight, add: [blinded], until: {start: witch, concentration: witch}}
  - {do: use, actor: knight, item: {range: self, no_action: true}, expect: {concentrating: []}}
  - {do: undo, moves: false}
  - {do: redo}
  - {do: edit_creature, id: witch, sustains: [], expect: {statuses: {imp: [dead], knight: [charmed, blinded]}}}
  - {do: add_zone, id: wood, adjacent: [outside], cover: half, dark: true}
  - {do: add_creature, id: owl, side: foes, zone: wood, size: tiny, traits: [flies], senses: {darkvision: 120 ft}}
  - {do: add_creature, id: ranger, side: party, zone: outside}
  - {do: guard, actor: ranger, zone: wood, expect: {guards: {ranger: wood}}}
  - {do: use, actor: ranger, item: {range: 150 ft, attack: ranged}, at: owl, expect: {cover: {owl: half}, advantage: false, critical: false}}
  - {do: use, actor: ranger, item: {range: 150 ft, area: 20 ft sphere, needs_sight: true}, zone: wood, air: true, expect: {targets: []}}
  - do: add_creature
    id: monk
    side: party
    zone: wood
    hp: 20
    hp_change: 5
    resistances: [cold]
    tags: [hexed]
    death_saves: {successes: 0, failures: 0}
    counters: [{id: focus, most: 2, returns: short}, {id: roar, most: 1, returns: recharge}]
    spent: {roar: 1}
  - {do: damage, target: monk, amount: 10, type: cold, failures: 2, knock_out: true, expect: {hp: {monk: 20}}}
  - {do: maximum, target: monk, amount: -10, expect: {hp: {monk: 15}}}
  - {do: rolled, actor: owl, name: Talons, checks: [{target: monk, result: critical, dice: [20], total: 23, against: 15}], thrown: [{formula: 4d6, total: 15}]}
  - {do: strike, actor: owl, name: Talons, hits: [{targets: [monk], parts: [{amount: 15, type: slashing}], critical: true}]}
  - {do: death_save, actor: monk, roll: 1, expect: {death_saves: {monk: {successes: 0, failures: 2}}}}
  - {do: heal, target: monk, amount: 1, revives: true}
  - {do: spend, actor: monk, counter: focus, amount: 2}
  - {do: recharge, actor: monk, counter: roar, roll: 6, expect: {spent: {monk: {focus: 2}}}}
  - {do: rest, length: long, expect: {hp: {monk: 20}, spent: {monk: {}}}}
