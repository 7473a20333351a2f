title: "R41: the best cover counts, and none within a melee"
zones:
  field: {adjacent: [wood]}
  wood: {cover: half}
creatures:
  archer: {side: party, zone: field, items: [{name: Bow, range: 150 ft, attack: ranged}]}
  scout: {side: party, zone: wood, items: [{name: Knife, range: 5 ft, attack: melee}]}
  bandit: {side: foes, zone: wood, statuses: [coverThreeQuarters]}
  poacher: {side: foes, zone: wood}
  sniper: {side: party, zone: field, traits: [sure_shot]}
  mage: {side: party, zone: field, traits: [sure_spell]}
  mole: {side: foes, zone: field, statuses: [burrowing]}
melees:
  - [scout, bandit]
steps:
  - {do: use, actor: archer, item: Bow, at: [poacher, bandit], expect: {cover: {poacher: half, bandit: three_quarters}}}
  - {do: use, actor: scout, item: Knife, at: bandit, expect: {cover: {bandit: none}}}
  # A blast that starts among the trees is not stopped by them; a breath from the field is.
  - {do: use, actor: archer, item: {range: 150 ft, area: 20 ft sphere}, zone: wood, expect: {cover: {poacher: none}}}
  - {do: use, actor: archer, item: {range: self, area: 150 ft cone}, at: poacher, expect: {cover: {poacher: half}}}
  # Each feat ignores cover for its own kind of attack, and sacred flame always does.
  - {do: use, actor: sniper, item: {range: 150 ft, attack: ranged}, at: poacher, expect: {cover: {poacher: none}}}
  - {do: use, actor: sniper, item: {range: 120 ft, attack: ranged, spell_level: 0}, at: poacher, expect: {cover: {poacher: half}}}
  - {do: use, actor: mage, item: {range: 120 ft, attack: ranged, spell_level: 0}, at: poacher, expect: {cover: {poacher: none}}}
  - {do: use, actor: mage, item: {range: 150 ft, attack: ranged}, at: poacher, expect: {cover: {poacher: half}}}
  - {do: use, actor: archer, item: {identifier: sacred-flame, range: 120 ft}, at: poacher, expect: {cover: {poacher: none}}}
  - {do: use, actor: archer, item: Bow, at: mole, expect: {refused: cut_off}}
  - {do: status, actor: poacher, add: [coverTotal]}
  - {do: use, actor: archer, item: Bow, at: poacher, expect: {refused: total_cover}}
