# What the SRD's class and species features do beyond dnd5e's fields. docs/reference/catalogue.md explains each key.
# Facts from the SRD 5.1 and 5.2 by Wizards of the Coast LLC, under CC BY 4.0.

# ---- Dash and Disengage. An activity that is called Dash, Disengage, Dodge or Hide is just that, with no row.
adrenaline-rush: {traits: [dash]}
cunning-action: {when: {kind: [utility, none]}, traits: [dash_or_disengage]}
cunning-strike:
  - {when: {kind: [save], feet: gm}, feet: any}
  - {when: {activity: [withdraw]}, feet: self, traits: [dash, disengage]} # a free, safe move
fleet-step: {traits: [dash]}
instinctive-pounce: {traits: [dash]}
monks-focus:
  - {when: {activity: [step-of-the-wind]}, traits: [dash, disengage]}
  - {when: {activity: [patient-defense]}, traits: [disengage]}
  - {when: {activity: [flurry-of-blows]}, asides: true}
  - {when: {activity: [flurry-of-blows], feet: any}, feet: touch}
ki: {when: {activity: [step-of-the-wind]}, traits: [dash_or_disengage]}
patient-defense: {when: {rules: "2024"}, traits: [disengage]}
heightened-focus: {when: {kind: [heal]}, traits: [disengage]} # Patient Defense
remarkable-athlete: {when: {rules: "2024"}, traits: [dash, disengage]}
skirmisher: {when: {activation: reaction}, traits: [free_move, disengage]}
step-of-the-wind:
  - {when: {rules: "2014"}, traits: [dash_or_disengage]}
  - {when: {rules: "2024"}, traits: [dash, disengage]}
tactical-shift: {traits: [dash, disengage]}

# ---- Pushes and teleports (R12, R13). What rides on a hit is aimed at whoever was hit.
boon-of-dimensional-travel: {traits: [teleport], affects: nobody}
brutal-strike: {feet: touch, traits: [push]}
clouds-jaunt: {traits: [teleport], teleport: 30, affects: nobody}
open-hand-technique:
  - {when: {rules: "2014"}, feet: touch, traits: [push, no_reactions]}
  - {when: {activity: [push, shove]}, feet: touch, traits: [push]}
  - {when: {activity: [addle]}, feet: touch, traits: [no_reactions]}
repelling-blast: {when: {kind: [none]}, feet: any, traits: [push]}
telekinetic-shove: {traits: [push, pull], affects: creatures}

# ---- Shoving and grappling, which importers store with the range self
grapple:
  - {traits: [grapple]}
  - &reach {when: {feet: self}, feet: touch, affects: enemies}
shove:
  - {traits: [push]}
  - *reach
unarmed-strike:
  - {asides: true}
  - {when: {activity: [grapple]}, traits: [grapple]}
  - {when: {activity: [push, shove], unless: [prone]}, traits: [push]}
  - {when: {kind: [save], unless: [grapple, prone]}, traits: [push]}
  - {when: {kind: [attack, save], unset: true}, feet: touch}

# ---- Reactions
improved-brutal-strike: {when: {activity: [staggering-blow]}, feet: touch, traits: [no_reactions]}

# ---- Auras (R25). A paladin's also stands in features.json, which needs no using.
aura-of-courage: &paladin
  - {traits: [aura], affects: allies}
  - {when: {kind: [none]}, shape: emanation, size: 10}
aura-of-devotion: *paladin
aura-of-protection: *paladin
draconic-presence: {around: true, traits: [aura], affects: enemies, triggers: [start]}
holy-nimbus:
  - {when: {kind: [damage]}, around: true, size: 30, traits: [aura], affects: enemies, triggers: [start]}
natures-sanctuary: {when: {shape: [cube]}, traits: [zone]}

# ---- An area in the text, and none or the wrong one in the data
breath-weapon: {gained_at: 1}
channel-divinity: &turn
  - {when: {activity: [turn-undead]}, around: true, traits: [chosen]}
  - {when: {activity: [divine-spark], unset: true}, feet: 30}
channel-divinity-cleric: *turn
channel-divinity-preserve-life: {around: true, traits: [chosen]}
channel-divinity-turn-the-unholy: {around: true, traits: [chosen, no_reactions]}
channel-divinity-turn-undead: {around: true, traits: [chosen, no_reactions]}
turn-undead: {when: {kind: [save]}, around: true, traits: [chosen]}
countercharm: {when: {rules: "2014"}, around: true, affects: allies}
volley: {feet: any, shape: sphere, size: 10, traits: [chosen]} # within the weapon's range
whirlwind-attack: {around: true, traits: [chosen]}

# ---- Templates and ranges that catch nobody
channel-divinity-paladin: {when: {feet: 60}, feet: self}
channel-divinity-sacred-weapon: {feet: self}
eldritch-sight: {shape: none, affects: nobody}
misty-visions: {shape: none, affects: nobody}

# ---- A touch that is stored as "self" or "any"
empowered-strikes: &close {when: {kind: [attack, save, damage], unset: true}, feet: touch}
flurry-of-blows: *close
knock-out: {when: {unset: true}, feet: touch}
martial-arts: *close
retaliation: {when: {unset: true}, feet: touch}
stunning-strike: *close
lay-on-hands: {when: {feet: self}, feet: touch}

# ---- Reactions that send the blow on
deflect-attacks: &deflect [{asides: true}, {when: {kind: [save], unset: true}, feet: 60}]
deflect-energy: *deflect
deflect-missiles: *deflect

# ---- "Special" range: the target of the attack that it rides on
fires-burn: {feet: any}
frosts-chill: {feet: any}
hills-tumble: {feet: any}
