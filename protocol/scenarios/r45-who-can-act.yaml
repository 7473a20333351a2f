title: "R45: the stunned use nothing, each grapple is its own, and a fallen mount throws its rider"
zones:
  quay: {adjacent: [deck]}
  deck: {}
creatures:
  bard: {side: party, zone: quay}
  pirate: {side: foes, zone: quay}
  bosun: {side: foes, zone: quay}
  squire: {side: party, zone: deck}
  pony: {side: party, zone: deck}
melees:
  - [bard, pirate, bosun]
steps:
  - {do: carry, actor: pirate, target: bard, how: grapple}
  - {do: carry, actor: bosun, target: bard, how: grapple, expect: {carried: {bard: bosun}}}
  - {do: status, actor: bosun, add: [paralyzed], expect: {carried: {bard: pirate}, statuses: {bard: [grappled]}}}
  - {do: use, actor: bosun, item: {name: Cutlass, range: 5 ft, attack: melee}, at: bard, expect: {refused: cannot_act}}
  - {do: use, actor: bosun, item: {name: Stench, range: 5 ft, no_action: true}, at: bard, expect: {targets: [bard]}}
  - {do: status, actor: bosun, remove: [paralyzed]}
  - {do: carry, actor: bosun, target: bard, how: grapple}
  # Whichever of the two walks off takes the bard along, and the other loses its hold.
  - {do: go, actor: pirate, zone: deck, roll: 15, expect: {zones: {bard: deck}, carried: {bard: pirate}, notes: [released_grapple]}}
  - {do: release, target: bard, expect: {statuses: {bard: []}}}
  - {do: carry, actor: pony, target: squire, how: ride}
  - {do: status, actor: pony, add: [prone], expect: {carried: {}, notes: [released_ride]}}
  - {do: carry, actor: pony, target: squire, how: ride, expect: {refused: mount_is_down}}
