# A scenario of version 1 that uses every step. Never edit it: every later Mischia must still play it.
version: 1
title: All of version 1
options: {player_zones: hidden, leaving: with_move, base_speed: own, refusals: refuse}
zones:
  kitchen: {name: The kitchen, adjacent: [yard, cellar]}
  yard: {difficult: true}
  cellar: {obscuring: true}
creatures:
  - id: wizard
    name: Niccolò
    portrait: wand
    side: party
    zone: kitchen
    initiative: 18
    items:
      - {identifier: fog, name: Fog, range: 120 ft, area: 20 ft sphere, spell_level: 1, traits: [zone, obscuring], rounds: 10}
      - {name: Dagger, range: 20 ft, long_range: 60 ft, reach: 5 ft, attack: ranged, most: 1}
  - id: paladin
    side: party
    zone: kitchen
    initiative: 14
    speed: 7,5 m
    changes: [{source: longstrider, change: +10 ft}]
    auras: [{identifier: courage, range: self, area: 10 ft emanation, affects: allies}]
  - {id: ogre, side: foes, zone: kitchen, initiative: 12, cr: 2, traits: [blindsight], statuses: [prone]}
  - {id: bat, side: foes, zone: cellar, initiative: 5, speed: 5, top_speed: 30, hidden: true}
  - {id: cook, side: house, zone: yard, bystander: true}
melees:
  - [wizard, ogre]
steps:
  - {do: sync, expect: {order: [wizard, paladin, ogre, bat], scores: {paladin: 16}, initiative: {paladin: 2}}}
  - {do: next_turn, expect: {turn: wizard, round: 1}}
  - {do: use, actor: wizard, item: Dagger, at: [ogre], expect: {targets: [ogre], mode: melee, disadvantage: false}}
  - {do: go, actor: wizard, zone: yard, attacks: [ogre], roll: 10, expect: {provokes: [ogre], rolled: true, reactions: {ogre: false}}}
  - {do: undo, expect: {melees: [[wizard, ogre]], moves: {wizard: 1}}}
  - {do: disengage, actor: wizard}
  - {do: leave, actor: wizard, by: player, expect: {provokes: [], player_melees: [], player_zones: []}}
  - {do: engage, actor: wizard, target: paladin, expect: {refused: no_moves_left, notes: [try_dash]}}
  - {do: dash, actor: wizard}
  - {do: formation, creatures: [wizard, paladin], expect: {covers: {courage@paladin: [wizard, paladin]}}}
  - {do: use, actor: wizard, item: fog, zone: cellar, expect: {targets: [bat], player_targets: [], zones: {bat: fog}}}
  - {do: spare, effect: fog, creatures: [bat]}
  - {do: shift, effect: fog, zone: yard, expect: {adjacent: {fog: [yard, kitchen]}}}
  - {do: end, effect: fog, expect: {effects: [courage@paladin]}}
  - {do: pull, actor: paladin, target: ogre}
  - {do: push, targets: [ogre], zone: yard, actor: paladin}
  - {do: teleport, actor: ogre, zone: cellar, feet: 30 ft, force: true}
  - {do: hinder, target: ogre, speed: {source: frost, change: -10 ft}, reaction: true}
  - {do: place, actor: bat, beside: wizard}
  - {do: merge, creatures: [wizard, ogre]}
  - {do: split, creatures: [bat, ogre], expect: {melees: [[wizard, paladin], [bat, ogre]]}}
  - {do: reveal, actor: bat}
  - {do: hide, actor: ogre}
  - {do: status, actor: ogre, add: [poisoned], remove: [prone], expect: {statuses: {ogre: [poisoned]}}}
  - {do: speed, actor: bat, source: haste, change: double}
  - {do: next_round, expect: {initiative: {ogre: -2}, moves: {bat: 2}}}
  - {do: initiative, values: {bat: 11}, edit: true}
  - {do: turn, actor: bat}
  - {do: add_zone, id: attic}
  - {do: link, zones: [attic, kitchen]}
  - {do: unlink, zones: [yard, kitchen]}
  - {do: edit_zone, id: attic, difficult: true}
  - {do: add_creature, id: owl, side: party, zone: attic}
  - {do: edit_creature, id: owl, name: Archimede, traits: [flyby]}
  - {do: remove_creature, id: cook}
  - {do: remove_zone, id: yard}
  - {do: options, player_zones: shown, expect: {player_zones: [kitchen, cellar, attic]}}
  - {do: end_combat, expect: {melees: [], initiative: {ogre: 0}}}
