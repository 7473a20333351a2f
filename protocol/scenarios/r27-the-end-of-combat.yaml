title: "R27: the end of combat clears melees, spell-made zones and adjustments"
zones:
  hall: {adjacent: [porch]}
  porch: {}
creatures:
  wizard: {side: party, zone: porch, initiative: 12}
  fighter: {side: party, zone: hall, initiative: 11}
  ogre: {side: foes, zone: hall, initiative: 10, changes: [{source: ray-of-frost, change: -10 ft}]}
melees:
  - [fighter, ogre]
steps:
  - {do: use, actor: wizard, item: {identifier: cloudkill, range: 120 ft, area: 20 ft sphere}, zone: hall, expect: {initiative: {ogre: -2}}}
  - do: end_combat
    expect: {melees: [], effects: [], initiative: {ogre: 0}, zones: {ogre: hall}, adjacent: {hall: [porch]}}
