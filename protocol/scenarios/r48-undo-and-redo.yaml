title: "R48: undo takes back the last thing done, and redo puts it back"
zones:
  hall: {adjacent: [yard]}
  yard: {}
creatures:
  wizard: {side: party, zone: hall}
  ogre: {side: foes, zone: yard}
steps:
  - {do: use, actor: wizard, item: {identifier: fog, range: 120 ft, area: 20 ft sphere, traits: [zone], concentration: true}, zone: yard}
  - {do: next_round}
  - {do: use, actor: wizard, item: {name: Fireball, range: 150 ft, area: 20 ft sphere}, at: ogre}
  - {do: undo, moves: false, expect: {notes: [undone_item], effects: [fog]}}
  - do: use
    actor: wizard
    item: {identifier: web, range: 120 ft, area: 20 ft cube, traits: [zone], concentration: true}
    at: ogre
    expect: {effects: [web]}
  - {do: undo, moves: false, expect: {effects: [fog], zones: {ogre: fog}}}
  - {do: redo, expect: {notes: [redone_item], effects: [web], zones: {ogre: web}}}
  - {do: redo, expect: {refused: nothing_to_redo}}
