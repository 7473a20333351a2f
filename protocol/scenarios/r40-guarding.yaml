title: "R40: no enemy walks a link that is guarded"
zones:
  vault: {adjacent: [stairs]}
  stairs: {}
creatures:
  dwarf: {side: party, zone: vault}
  thief: {side: party, zone: stairs}
  rat: {side: foes, zone: vault}
  bat: {side: foes, zone: stairs, traits: [flies], aloft: true}
  hag: {side: foes, zone: stairs}
  ghoul: {side: foes, zone: stairs}
  wight: {side: foes, zone: stairs}
  ogre: {side: foes, zone: stairs}
steps:
  - {do: guard, actor: dwarf, zone: stairs, expect: {moves: {dwarf: 0}, guards: {dwarf: stairs}}}
  - {do: go, actor: rat, zone: stairs, expect: {refused: guarded}}
  - {do: go, actor: thief, zone: vault}
  - {do: go, actor: bat, zone: vault}
  - {do: teleport, actor: hag, zone: vault, feet: 30}
  - {do: engage, actor: ghoul, target: dwarf}
  - {do: engage, actor: wight, target: ghoul}
  - {do: engage, actor: ogre, target: wight, expect: {refused: no_room}}
  - {do: push, actor: ghoul, target: dwarf, expect: {guards: {}, notes: [guard_ended]}}
  - {do: undo, expect: {guards: {dwarf: stairs}}}
