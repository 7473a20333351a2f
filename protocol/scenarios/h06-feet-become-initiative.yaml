title: "H6: 5 ft of movement is 1 point of initiative"
creatures:
  ogre: {side: foes, initiative: 15}
  monk: {side: party, initiative: 12}
steps:
  - {do: speed, actor: monk, source: longstrider, change: +10 ft}
  - {do: speed, actor: ogre, source: ray-of-frost, change: -10 ft}
  - do: next_round
    expect: {initiative: {monk: 2, ogre: -2}, scores: {monk: 14, ogre: 13}, order: [monk, ogre], moves: {monk: 1, ogre: 1}}
