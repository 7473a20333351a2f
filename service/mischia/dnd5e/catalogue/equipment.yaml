# What the SRD's equipment does beyond dnd5e's fields. docs/reference/catalogue.md explains each key.
# Facts from the SRD 5.1 and 5.2 by Wizards of the Coast LLC, under CC BY 4.0.

# ---- Weapon masteries, for any weapon that has one and whose owner has mastered it
mastery-push: {traits: [push]}
mastery-slow: {speed: {feet: -10}}

# ---- Lasting areas and auras
ball-bearings:
  - &scattered {traits: [zone, difficult, ground], triggers: [enter]}
  - {when: {shape: [emanation], feet: self}, feet: touch, shape: square, size: 10}
caltrops:
  - *scattered
  - {when: {shape: [emanation], feet: self}, feet: touch, shape: square, size: 5}
cube-of-force: {when: {shape: [cube]}, traits: [aura]}
eversmoking-bottle: {traits: [zone, obscuring]}
staff-of-swarming-insects: {when: {shape: [emanation]}, traits: [aura, obscuring]}

# ---- Pushes
decanter-of-endless-water: {when: {shape: [line]}, most: 1, traits: [chosen]}
instant-fortress: {when: {shape: [square, cube]}, traits: [push], affects: creatures}
ring-of-the-ram: {when: {kind: [attack]}, traits: [push]}
shield-of-the-cavalier: {when: {kind: [attack]}, traits: [push]}

# ---- Lights, senses and objects: templates that catch nobody
bowl-of-commanding-water-elementals: &harmless {shape: none, affects: nobody}
brazier-of-commanding-fire-elementals: *harmless
bullseye-lantern: *harmless
candle: *harmless
candle-of-invocation: {when: {kind: [utility]}, shape: none, affects: nobody}
censer-of-controlling-air-elementals: *harmless
dust-of-dryness: {when: {shape: [cube]}, shape: none, affects: nobody}
efreeti-bottle: *harmless
elemental-gem-of-air: *harmless
elemental-gem-of-earth: *harmless
elemental-gem-of-fire: *harmless
elemental-gem-of-water: *harmless
energy-bow: {when: {shape: [wall]}, shape: none, affects: nobody}
feather-token-swan-boat: *harmless
hooded-lantern: *harmless
lamp: *harmless
lantern-bullseye: *harmless
lantern-hooded: *harmless
lantern-of-revealing: *harmless
marvelous-pigments: *harmless
portable-hole: *harmless
robe-of-stars: {when: {shape: [square]}, shape: none, affects: nobody}
sovereign-glue: *harmless
stone-of-controlling-earth-elementals: *harmless
swan-boat-feather-token: *harmless
perfume: *harmless
torch:
  - {shape: none}
  - {when: {kind: [attack]}, feet: touch}
tree-feather-token: *harmless
universal-solvent: *harmless
wand-of-enemy-detection: *harmless
wand-of-secrets: *harmless
well-of-many-worlds: *harmless

# ---- Speed that no effect shows
boots-of-speed: {when: {rules: "2014"}, traits: [dash]} # doubled speed is one more move (R5)

# ---- Corrections
dwarven-thrower: {when: {rules: "2014", activity: [dnd5eactivity000]}, feet: 5} # stored with a reach of 20
figurine-of-wondrous-power-ivory-goat-of-terror:
  {when: {kind: [save], feet: 60}, around: true, size: 30, traits: [aura], affects: enemies, triggers: [start]}
hammer-of-thunderbolts: {when: {feet: gm}, feet: any} # around whoever was hit
hunting-trap: {when: {feet: gm}, feet: any} # whoever steps on it
mace-of-terror:
  - {when: {rules: "2014", kind: [attack]}, feet: 5} # stored with the terror's reach
  - {when: {kind: [save]}, around: true, traits: [chosen, no_reactions]}
iron-flask:
  - {when: {kind: [save], unset: true}, feet: 60}
  - {asides: true}
oathbow: {when: {feet: gm}, feet: 150} # it enchants a bow: either is far
rolling-stone: {when: {kind: [save]}, around: true}
wand-of-fear: {when: {kind: [attack]}, asides: true}
pipes-of-haunting: {when: {kind: [save]}, around: true, traits: [chosen]}
