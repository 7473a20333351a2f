title: A lasting area the size of a melee makes a patch, not a zone
zones:
  glade: {adjacent: [brook]}
  brook: {}
creatures:
  druid: {side: party, zone: brook, initiative: 20}
  ogre: {side: foes, zone: glade, initiative: 15}
  wolf: {side: foes, zone: glade, initiative: 10}
  sprite: {side: foes, zone: glade, initiative: 5, statuses: [flying]}
steps:
  - {do: next_turn}
  - do: use
    actor: druid
    item: {identifier: moonbeam, range: 120 ft, area: 5 ft cylinder, spell_level: 2}
    at: [ogre]
    expect: {targets: [ogre], zones: {ogre: glade}, covers: {moonbeam: [ogre]}}
  - {do: next_turn, expect: {turn: ogre, targets: []}}
  - {do: next_turn, expect: {turn: wolf, targets: [ogre]}} # The ogre has ended its turn there.
  - {do: engage, actor: wolf, target: ogre, expect: {targets: [wolf], covers: {moonbeam: [ogre, wolf]}}}
  - {do: push, target: ogre, expect: {covers: {moonbeam: [wolf]}}}
  - {do: undo, expect: {covers: {moonbeam: [ogre, wolf]}}}
  - {do: status, actor: ogre, add: [dead], expect: {covers: {moonbeam: [wolf]}}}
  - {do: shift, effect: moonbeam, zone: brook, expect: {refused: no_targets}}
  - {do: shift, effect: moonbeam, target: sprite, expect: {targets: [sprite], covers: {moonbeam: [sprite]}}}
  - {do: leave, actor: sprite, expect: {notes: [left_patch], covers: {moonbeam: []}}}
  - {do: end, effect: moonbeam, expect: {effects: []}}

  # A difficult patch calls for a roll on the way in and on the way out, but not of a flier.
  - {do: next_round}
  - {do: place, actor: druid, zone: glade}
  - {do: use, actor: druid, item: {identifier: grease, range: 60 ft, area: 10 ft square}, at: [wolf]}
  - {do: engage, actor: sprite, target: wolf, expect: {rolled: false}}
  - {do: engage, actor: druid, target: wolf, roll: 9, expect: {rolled: true, covers: {grease: [sprite, wolf]}}}
  - {do: go, actor: wolf, zone: brook, roll: 10, expect: {rolled: true, covers: {grease: [sprite]}}}
  - {do: next_round}
  - {do: go, actor: wolf, zone: glade, expect: {rolled: false}}
