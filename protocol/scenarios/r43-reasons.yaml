title: "R43: an attack lists each reason, even when they cancel"
creatures:
  fighter: {side: party, statuses: [poisoned], items: [{name: Sword, range: 5 ft, attack: melee}]}
  archer: {side: party, items: [{name: Bow, range: 150 ft, attack: ranged}]}
  ogre: {side: foes, statuses: [unconscious, prone]}
  monk: {side: foes, statuses: [dodging]}
melees:
  - [fighter, ogre]
steps:
  - {do: use, actor: fighter, item: Sword, at: ogre, expect: {advantage: [target_is], disadvantage: [attacker_is], critical: true}}
  - {do: use, actor: archer, item: Bow, at: ogre, expect: {advantage: [target_is], disadvantage: [target_harder], critical: false}}
  - {do: use, actor: archer, item: Bow, at: monk, expect: {disadvantage: [target_harder]}}
  - {do: status, actor: monk, add: [restrained]}
  - {do: use, actor: archer, item: Bow, at: monk, expect: {advantage: true, disadvantage: false}}
