title: "Option base_speed: thirty (R15)"
options: {base_speed: thirty}
creatures:
  wolf: {side: foes, speed: 40 ft}
  dwarf: {side: party, speed: 25 ft}
  human: {side: party}
steps:
  - {do: next_round, expect: {initiative: {wolf: 2, dwarf: -1, human: 0}}}
  - {do: speed, actor: dwarf, source: longstrider, change: +10 ft}
  - {do: next_round, expect: {initiative: {dwarf: 1}}}
