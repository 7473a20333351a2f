# What the SRD's spells do beyond dnd5e's fields. docs/reference/catalogue.md explains each key.
# Facts from the SRD 5.1 and 5.2 by Wizards of the Coast LLC, under CC BY 4.0.

# ---- Lasting areas (R23, R24, R26). One the size of a melee makes a patch, not a zone.
black-tentacles:
  - {traits: [zone, difficult, ground], triggers: [enter, start]}
  - {when: {rules: "2024"}, triggers: [enter, end]}
blade-barrier:
  - {traits: [zone, difficult], triggers: [enter, start]}
  - {when: {rules: "2024"}, triggers: [enter, end]}
cloudkill:
  - {traits: [zone, obscuring], triggers: [enter, start]}
  - {when: {rules: "2024"}, triggers: [enter, reached, end]}
conjure-celestial: {when: {rules: "2024"}, traits: [zone], triggers: [enter, reached, end]}
control-water:
  - {when: {rules: "2014"}, traits: [pull]}
  - {when: {rules: "2024", shape: [cylinder]}, traits: [zone, pull], triggers: [enter, end]}
darkness: {traits: [zone, darkness]}
daylight: {traits: [zone]}
earthquake: {traits: [zone, difficult, ground]}
entangle: {traits: [zone, difficult, ground]}
fog-cloud: {traits: [zone, obscuring]}
forcecage: {traits: [zone]}
grease:
  - {traits: [zone, difficult, ground], triggers: [enter, end]}
  - {when: {feet: gm}, feet: any}
guards-and-wards: {shape: square, size: 50, traits: [zone, obscuring]}
hallow: {traits: [zone]}
ice-storm: {traits: [difficult]} # for one round only, so no zone
incendiary-cloud:
  - {traits: [zone, obscuring], triggers: [enter, end]}
  - {when: {rules: "2024"}, triggers: [enter, reached, end]}
insect-plague: {traits: [zone, difficult], triggers: [enter, end]} # lightly obscured: sight is not blocked
moonbeam:
  - {traits: [zone], triggers: [enter, start]}
  - {when: {rules: "2024"}, triggers: [enter, reached, end]}
plant-growth: {traits: [zone, difficult, ground]}
private-sanctum: {traits: [zone]}
reverse-gravity: {traits: [zone]}
silence: {traits: [zone]}
sleet-storm: {traits: [zone, difficult, obscuring], triggers: [enter, start]}
spike-growth: {traits: [zone, difficult, ground, exposes_within], triggers: [enter]}
stinking-cloud: {traits: [zone, obscuring], triggers: [start]}
storm-of-vengeance:
  - {when: {rules: "2014"}, feet: any} # "sight"
  - {when: {kind: [save]}, traits: [zone]}
wall-of-fire: {traits: [zone, blocks_sight], triggers: [enter, end]}
wall-of-thorns: {traits: [zone, difficult, obscuring, blocks_sight], triggers: [enter, end]}
web: {traits: [zone, difficult], triggers: [enter, start]}
zone-of-truth: {traits: [zone], triggers: [enter, start]}

# ---- Auras (R25)
antilife-shell: {traits: [aura]}
antimagic-field: {traits: [aura]}
aura-of-life: {traits: [aura], affects: allies}
conjure-minor-elementals: {when: {rules: "2024"}, traits: [aura, difficult], affects: enemies}
conjure-woodland-beings: {when: {rules: "2024"}, traits: [aura], affects: enemies, triggers: [enter, reached, end]}
holy-aura:
  - {traits: [aura], affects: allies}
  - {when: {rules: "2014", kind: [save]}, shape: none, feet: any, affects: creatures} # an attacker's save
pass-without-trace: {shape: emanation, size: 30, traits: [aura], affects: allies}
spirit-guardians: # halved speed calls for the same roll as difficult terrain (H7)
  - {traits: [aura, difficult, chosen], triggers: [enter, start]}
  - {when: {rules: "2024"}, triggers: [enter, reached, end]}

# ---- Pushes, pulls and teleports (R12, R13)
dimension-door: {shape: none, traits: [teleport, companion], affects: nobody}
eldritch-blast:
  - {most: 4} # a beam each
  - {when: {feature: repelling-blast}, traits: [push]}
gust-of-wind: {traits: [push]}
misty-step: {traits: [teleport], teleport: 30, affects: nobody}
telekinesis: {traits: [push]}
teleport: {traits: [teleport], teleport: 0, affects: nobody}
thunderwave: {traits: [push]}
transport-via-plants: {traits: [teleport], teleport: 0, affects: nobody}
word-of-recall:
  - {when: {rules: "2014"}, traits: [teleport], teleport: 0, affects: nobody}
  - {when: {rules: "2024", feet: 5}, traits: [teleport], teleport: 0, affects: nobody}

# ---- Moves and reactions
command: {when: {unless: [approach, drop, grovel, halt]}, traits: [flee]}
dissonant-whispers: {traits: [flee_reaction]}
expeditious-retreat: {traits: [dash]}
shocking-grasp: {traits: [no_reactions]}

# ---- Cover (R41)
sacred-flame: {traits: [ignores_cover]}

# ---- Chosen creatures (R22)
chain-lightning: {most: 20} # the packs count only the first target
magic-missile: {most: 20}
mass-cure-wounds: {traits: [chosen], most: 6, affects: allies}
sleep: {when: {rules: "2024"}, traits: [chosen]}
slow: {traits: [chosen], most: 6}

# ---- Saves that are as often meant for a friend
enlarge-reduce: &anyone {affects: creatures}
levitate: *anyone
plane-shift: *anyone
polymorph: *anyone
resilient-sphere: *anyone
seeming: *anyone
true-polymorph: *anyone

# ---- Spells on the dead, who are never targets (R3)
animate-dead: &corpse {affects: nobody}
create-undead: *corpse
gentle-repose: *corpse
raise-dead: {feet: touch, affects: nobody}
reincarnate: *corpse
resurrection: *corpse
revivify: *corpse
speak-with-dead: *corpse
true-resurrection: *corpse

# ---- Walls that may lie across a link (R33), as may any `zone` in that shape. Panels are one wall (R20).
prismatic-wall: {when: {shape: [wall]}, traits: [wall, blocks_sight], triggers: [enter]} # it can be walked through
wall-of-force:
  - {traits: [solid]}
  - &panels {when: {shape: [wall], size: 10}, size: 100, areas: 1}
wall-of-ice:
  - {traits: [solid, blocks_sight]}
  - *panels
wall-of-stone:
  - {traits: [solid, blocks_sight]}
  - *panels
  - {when: {shape: [wall], size: 20}, size: 200, areas: 1}
wind-wall: {when: {size: 10}, size: 50, areas: 1}

# ---- Templates that catch nobody: senses, doors, illusions, objects
alarm: &harmless {shape: none, affects: nobody}
control-weather: *harmless
create-or-destroy-water: *harmless
creation: *harmless
demiplane: *harmless
detect-evil-and-good: *harmless
detect-magic: *harmless
detect-poison-and-disease: *harmless
detect-thoughts: {when: {shape: [emanation]}, shape: none, affects: nobody}
druidcraft: *harmless
elementalism: *harmless
fabricate: *harmless
gate: *harmless
hallucinatory-terrain: *harmless
heroes-feast: *harmless
magnificent-mansion: *harmless
major-image: *harmless
minor-illusion: *harmless
mirage-arcane: {shape: none, affects: nobody, feet: any}
move-earth: *harmless
passwall: *harmless
planar-ally: *harmless
programmed-illusion: *harmless
purify-food-and-drink: *harmless
silent-image: *harmless
speak-with-plants: *harmless
teleportation-circle: *harmless

# ---- The stored template is not the area that is hit, or there is none
call-lightning: {shape: sphere, size: 5} # the bolt, not the cloud
conjure-animals: {when: {rules: "2024", kind: [save]}, shape: sphere, size: 10, affects: enemies}
delayed-blast-fireball: {when: {size: 1}, shape: none, affects: nobody} # the bead
fire-storm: {areas: 10}
flaming-sphere:
  - {when: {rules: "2014"}, traits: [zone], triggers: [end]}
  - {when: {rules: "2024", kind: [save]}, shape: sphere, size: 5} # the sphere itself is a summons
glyph-of-warding: {when: {kind: [save]}, feet: any, shape: sphere, size: 20}
guardian-of-faith: {when: {kind: [save]}, shape: sphere, size: 10, affects: enemies}
meteor-swarm: {areas: 4}
phantasmal-force: {shape: none}
spiritual-weapon: {shape: none}
symbol:
  - {when: {rules: "2014"}, shape: sphere, size: 60}
  - {when: {size: 1}, shape: none, affects: nobody} # the glyph

# ---- Range self or special, but it reaches others
dream: {when: {rules: "2024"}, feet: any}
eyebite: {when: {feet: self}, feet: 60}
flame-blade: {when: {kind: [attack]}, feet: touch}
hunters-mark: {when: {feet: gm}, feet: any}
vampiric-touch: {feet: touch}
