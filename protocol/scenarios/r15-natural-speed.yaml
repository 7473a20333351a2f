title: "R15: a creature's natural speed counts for nothing"
creatures:
  wolf: {side: foes, speed: 40 ft}
  dwarf: {side: party, speed: 25 ft}
steps:
  - {do: next_round, expect: {initiative: {wolf: 0, dwarf: 0}}}
