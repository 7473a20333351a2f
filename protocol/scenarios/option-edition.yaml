title: "Option edition: the stunned can move in 2024, and an incapacitated flyer stays up in 2014"
zones:
  cliff: {adjacent: [shore]}
  shore: {}
creatures:
  monk: {side: party, zone: cliff, statuses: [stunned]}
  gull: {side: foes, zone: cliff, traits: [flies], aloft: true}
options: {edition: 2014}
steps:
  - {do: go, actor: monk, zone: shore, expect: {refused: cannot_move}}
  - {do: status, actor: gull, add: [incapacitated], expect: {aloft: [gull]}}
  - {do: options, edition: 2024, expect: {aloft: [], notes: [fell]}}
  - {do: go, actor: monk, zone: shore, expect: {zones: {monk: shore}}}
