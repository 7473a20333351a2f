title: "R42: one test of sight, by each sense and its range"
zones:
  porch: {adjacent: [cellar]}
  cellar: {dark: true}
creatures:
  elf: {side: party, zone: porch, senses: {darkvision: 60 ft}, items: [{name: Bow, range: 150 ft, attack: ranged}]}
  drow: {side: party, zone: porch, senses: {darkvision: 120 ft}, items: [{name: Hex, range: 90 ft, needs_sight: true}]}
  warlock: {side: party, zone: porch, senses: {devils_sight: 120 ft}, items: [{name: Hex, range: 90 ft, needs_sight: true}]}
  bat: {side: foes, zone: cellar, traits: [blindsight]}
steps:
  - {do: use, actor: elf, item: Bow, at: bat, expect: {disadvantage: [target_unseen], advantage: false}}
  - {do: use, actor: drow, item: Hex, at: bat}
  - {do: use, actor: bat, item: {identifier: gloom, range: 60 ft, area: 15 ft sphere, traits: [zone, darkness]}, zone: cellar}
  - {do: use, actor: drow, item: Hex, at: bat, expect: {refused: cannot_see}}
  - {do: use, actor: warlock, item: Hex, at: bat}
  # Its blindsight is near, so it reaches no further than its own zone.
  - {do: status, actor: elf, add: [invisible]}
  - {do: use, actor: elf, item: Bow, at: bat, expect: {advantage: [attacker_unseen]}}
  - {do: go, actor: elf, zone: gloom}
  - {do: use, actor: elf, item: Bow, at: bat, expect: {advantage: false}}
  - {do: status, actor: drow, add: [blinded]}
  - {do: use, actor: drow, item: {range: 60 ft, area: 10 ft sphere, needs_sight: true}, at: drow, expect: {refused: needs_eyes}}
