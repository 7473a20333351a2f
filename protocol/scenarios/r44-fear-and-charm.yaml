title: "R44: the frightened come no nearer, and the charmed spare their charmer"
zones:
  tomb: {adjacent: [nave]}
  nave: {adjacent: [porch]}
  porch: {}
creatures:
  mummy: {side: foes, zone: tomb}
  siren: {side: foes, zone: nave}
  bard: {side: party, zone: nave, items: [{name: Bow, range: 150 ft, attack: ranged}]}
melees:
  - [siren, bard]
steps:
  - {do: status, actor: bard, add: [frightened], source: mummy}
  - {do: status, actor: bard, add: [charmed], source: siren}
  - {do: use, actor: bard, item: Bow, at: siren, expect: {refused: charmed_by}}
  - {do: leave, actor: siren, expect: {provokes: []}}
  - {do: use, actor: bard, item: Bow, expect: {targets: [mummy], disadvantage: [attacker_is]}}
  - {do: go, actor: bard, zone: tomb, expect: {refused: too_afraid}}
  - {do: teleport, actor: bard, zone: tomb, expect: {refused: too_afraid}}
  - {do: go, actor: bard, zone: porch}
