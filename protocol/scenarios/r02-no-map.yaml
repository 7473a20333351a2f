title: "R2: a scene with nothing drawn is one zone"
creatures:
  fighter: {side: party}
  wolf: {side: foes}
steps:
  - {do: engage, actor: wolf, target: fighter, expect: {melees: [[wolf, fighter]], zones: {wolf: outside, fighter: outside}}}
