title: "R47: a condition lasts while any of its causes does"
creatures:
  witch: {side: foes, initiative: 20}
  spider: {side: foes, initiative: 15}
  knight: {side: party, initiative: 10, statuses: [deafened]}
  wolf: {side: foes, summoner: witch, initiative: 5}
steps:
  - {do: next_turn}
  - {do: use, actor: witch, item: {name: Hold Person, range: 60 ft, concentration: true}, at: knight}
  - {do: status, actor: knight, add: [paralyzed], until: {concentration: witch, save: {ability: wis, dc: 14}}}
  - {do: status, actor: knight, add: [poisoned, deafened], source: witch, until: {start: witch}}
  - {do: next_turn}
  - {do: status, actor: knight, add: [poisoned], source: spider, until: {end: spider}}
  - {do: next_turn}
  - {do: next_turn, expect: {notes: [save_to_end]}}
  - {do: next_turn, expect: {turn: witch, statuses: {knight: [deafened, paralyzed, poisoned]}}}
  - do: use
    actor: witch
    item: {name: Conjure Wolf, range: self, concentration: true}
    expect: {notes: [status_ended], statuses: {knight: [deafened, poisoned]}}
  - {do: status, actor: wolf, add: [summoned], until: {concentration: witch}}
  - {do: next_turn, expect: {statuses: {knight: [deafened, poisoned]}}}
  - {do: next_turn, expect: {turn: knight, statuses: {knight: [deafened]}}}
  - {do: status, actor: witch, add: [unconscious], expect: {notes: [summon_gone], statuses: {wolf: [dead], witch: [prone, unconscious]}}}
