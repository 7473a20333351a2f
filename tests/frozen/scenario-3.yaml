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
