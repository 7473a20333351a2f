title: "The GM can overrule any refusal or result in one step"
zones:
  kitchen: {}
  cellar: {}
creatures:
  rogue: {side: party, zone: kitchen}
  cleric: {side: party, zone: kitchen}
  ogre: {side: foes, zone: kitchen}
  rat: {side: foes, zone: cellar}
steps:
  - {do: go, actor: rogue, zone: cellar, expect: {refused: not_adjacent}}
  - {do: go, actor: rogue, zone: cellar, by: player, force: true, expect: {refused: true}}
  - {do: go, actor: rogue, zone: cellar, force: true, expect: {zones: {rogue: cellar}}}
  - {do: use, actor: cleric, item: {range: touch}, at: [rat], force: true, expect: {targets: [rat]}}
  - {do: use, actor: cleric, item: {range: touch, range_band: far}, at: [rat], expect: {targets: [rat]}}
  - {do: place, actor: rat, beside: cleric, expect: {zones: {rat: kitchen}, melees: [[rat, cleric]], moves: {rat: 1}}}
  - {do: merge, creatures: [ogre, rat, rogue], expect: {zones: {rogue: kitchen}, melees: [[rat, cleric, ogre, rogue]]}}
  - {do: split, creatures: [ogre, rogue], expect: {provokes: [], melees: [[rat, cleric], [ogre, rogue]]}}
  # An opportunity attack does not take back a move that only the GM's word made possible.
  - {do: status, actor: rogue, add: [grappled]}
  - {do: leave, actor: rogue, attacks: [ogre], force: true}
  - {do: sync, expect: {melees: [[rat, cleric]]}}
  # The dead are in no melee, so they drag nobody.
  - {do: status, actor: rogue, add: [dead]}
  - {do: go, actor: rogue, zone: cellar, dragging: [ogre], force: true, expect: {refused: not_a_target}}
