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
  - {do: use, actor: knight, item: {range: self, no_action: true}}
  - {do: undo, moves: false}
  - {do: redo}
  - {do: edit_creature, id: witch, sustains: [], expect: {statuses: {imp: [dead], knight: [charmed, blinded]}}}
