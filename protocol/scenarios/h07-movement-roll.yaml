title: "H7: a hindered move takes a d20, and succeeds on 10 or more"
zones:
  road: {adjacent: [marsh]}
  marsh: {difficult: true}
creatures:
  ranger: {side: party, zone: road}
  wizard: {side: party, zone: road}
  ogre: {side: foes, zone: road}
melees:
  - [wizard, ogre]
steps:
  - {do: go, actor: ranger, zone: marsh, roll: 10, expect: {rolled: true, zones: {ranger: marsh}}}
  # On 9 the wizard gets out of the melee, and no further.
  - {do: go, actor: wizard, zone: marsh, roll: 9, expect: {rolled: true, zones: {wizard: road}, melees: []}}
