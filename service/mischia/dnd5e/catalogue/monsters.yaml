# What the SRD's monster features do beyond dnd5e's fields. docs/reference/catalogue.md explains each key.
# Facts from the SRD 5.1 and 5.2 by Wizards of the Coast LLC, under CC BY 4.0.

# ---- Dash, Disengage, and free moves that provoke nothing
aggressive: {traits: [dash]}
bubble-dash: {traits: [dash, disengage]}
deathless-agility: {traits: [dash_or_disengage]}
engulf: {when: {rules: "2024", kind: [save], feet: self}, feet: any, traits: [dash, disengage, swallow]}
prowl: {traits: [dash, disengage]}
swoop: {when: {rules: "2024"}, traits: [dash, disengage]}
trampling-charge: {when: {rules: "2024", feet: self}, feet: any, traits: [dash, disengage]}
hasten: {traits: [dash, disengage]}
nimble-escape: {when: {kind: [utility, none]}, traits: [disengage]}
charge:
  - {when: {rules: "2024", feet: gm}, feet: self, affects: creatures, traits: [dash]}
  - {when: {rules: "2014", kind: [save], feet: 10}, traits: [push]} # a minotaur's

# ---- Legendary moves (R36)
charging-horn: {feet: self, traits: [free_move, disengage]}
cloaked-flight: {when: {feet: gm}, feet: self, traits: [free_move]}
deathless-strike: &moves {when: {activation: legendary, kind: [utility]}, feet: self, traits: [free_move]}
move:
  - *moves
  - {when: {rules: "2014", feet: 30}, feet: self, traits: [free_move, disengage]} # a vampire's
move-legendary: *moves
onslaught: *moves
pounce: *moves
toxic-ink: {when: {activation: legendary}, traits: [free_move]}
world-shaking-movement: {when: {activation: legendary}, traits: [free_move]}

# ---- Grappling and swallowing (R35). Those inside are in the swallower's melee.
swallow:
  - {when: {feet: self, kind: [save, damage]}, feet: touch}
  - {when: {rules: "2014"}, feet: touch, traits: [swallow]}
  - {when: {activity: [YorssyWMumAsvzx3, swallow, swallowed, expend-use], kind: [save, utility]},
     feet: touch, traits: [swallow]}
grasping-hand: {traits: [grapple]}
whelm:
  - {when: {kind: [save]}, traits: [grapple]}
  - {when: {kind: [save], unset: true}, feet: touch}

# ---- Pushes and pulls (R12)
charged-tendril: {traits: [pull]}
cold-gale: {traits: [push]}
flame-whip: {traits: [pull]}
fling:
  - {traits: [push], asides: true}
  - {when: {feet: self}, feet: touch}
forceful-hand: {traits: [push], affects: creatures}
hammer-throw: {traits: [push]}
harpoon: {traits: [pull]}
reel:
  - {shape: none, traits: [pull]}
  - {when: {rules: "2014"}, feet: 50} # as far as a roper's tendrils reach
repulsion-breath: {traits: [push]}
tail: {when: {rules: "2014", kind: [save], cr: [17], feet: 15}, traits: [push]} # a dragon turtle's
warhammer: {when: {rules: "2024", cr: [4]}, traits: [push]} # a tough boss's
whip: {when: {feet: 30}, traits: [pull]} # a balor's
whirlwind: {when: {kind: [save]}, feet: touch, traits: [push]}

# ---- Teleports (R13), as far as their range
arcane-prowl: &teleport {traits: [teleport], affects: nobody}
fey-step: *teleport
pursuit: *teleport
teleport: *teleport
tree-stride: {traits: [teleport], teleport: 60, affects: nobody}
deathly-teleport: &burst {traits: [teleport], affects: creatures}
radiant-teleport: *burst
whirlwind-of-sand: *burst

# ---- Lasting areas and auras (R23, R25)
aberrant-ground: {traits: [aura, difficult], affects: creatures}
aura-of-authority: {traits: [aura]}
create-whirlwind: {when: {rules: "2024", kind: [save]}, traits: [zone], triggers: [enter, reached]}
darkness-aura: {traits: [aura, darkness]}
fear-aura: {traits: [aura], affects: enemies, triggers: [start]}
fetid-cloud: {when: {rules: "2014"}, traits: [zone], triggers: [start], rounds: 10}
gibbering: {when: {kind: [save]}, traits: [aura], triggers: [start]}
ink-cloud: {traits: [zone, obscuring], rounds: 10}
stench: {around: true, size: 10, traits: [aura], triggers: [start]}

# ---- Speed and reactions that no effect shows
freeze: {when: {rules: "2014"}, speed: {feet: -20}}
slowing-breath:
  - {traits: [no_reactions]}
  - {when: {rules: "2014"}, speed: {factor: half}}
stone-golem-slow: {around: true, traits: [chosen, no_reactions], speed: {factor: half}}

# ---- An area in the text, and none or the wrong one in the data
conjure-infernal-chain: {shape: none}
deadly-leap: {shape: none, feet: 15, traits: [push]}
death-burst: {around: true}
deflect-missile: {shape: none}
destroy-metal: {shape: none}
dominate-mind: {when: {shape: [circle]}, shape: none, feet: 60}
first-roar: &roar {when: {rules: "2014"}, around: true, size: 500}
second-roar: *roar
third-roar: *roar
frightful-presence:
  - {when: {rules: "2014"}, around: true, affects: enemies}
  - {when: {rules: "2014", feet: self, shape: [none]}, size: 120} # stored with no units, which dnd5e makes self
iron-scent: {shape: none, affects: nobody}
lightning-strike: {when: {rules: "2014", feet: 500}, shape: sphere, size: 10}
moan: {when: {rules: "2014"}, feet: self, shape: emanation, size: 60}
quick-grapple:
  - &one {when: {shape: [emanation]}, shape: none, feet: 10}
  - {when: {kind: [save]}, traits: [grapple]}
paralyzing-tentacles: *one
roar: {when: {rules: "2014", feet: 500}, around: true}
shriek: {shape: none, affects: nobody}
stunning-screech: {around: true}
wing-attack:
  - {when: {rules: "2014"}, around: true}
  - {when: {activation: legendary}, traits: [free_move]}
  - {when: {rules: "2014", feet: 5}, size: 10} # stored with no reach

# ---- Wrong ranges
draining-kiss: &close {when: {kind: [attack, save], feet: self}, feet: touch}
paralyzing-touch: *close
vortex: *close
healing-touch: {when: {feet: self}, feet: touch}
protection: {when: {kind: [utility], feet: self}, feet: touch}
pseudopod: {when: {rules: "2024", feet: 30}, feet: 5} # a mimic's
rend: {when: {rules: "2024", feet: 5, cr: [21, 22, 24]}, feet: 15} # ancient dragons'
tail-attack: # adult dragons', and ancient ones'
  - {when: {rules: "2014", feet: 5, cr: [13, 14, 15, 16, 17]}, feet: 15}
  - {when: {rules: "2014", feet: 5, cr: [20, 21, 22, 23, 24]}, feet: 20}
salamander-tail: {when: {feet: gm}, feet: 10}
war-cry: {when: {feet: gm}, feet: any} # whoever can see or hear it

# ---- Breaths stored at the size of another age of dragon
acid-breath: {when: {rules: "2024", cr: [14], size: 20}, size: 60} # adult copper
fire-breath:
  - {when: {rules: "2024", shape: [line], size: 15}, shape: cone} # magma mephit, gold dragons
  - {when: {rules: "2024", shape: [line], size: 15, cr: [17]}, size: 60}
  - {when: {rules: "2024", shape: [line], size: 15, cr: [24]}, size: 90}
poison-breath: {when: {rules: "2024", cr: [22], size: 15}, size: 90} # ancient green
breath-weapons:
  - {when: {kind: [utility], shape: [none]}, affects: nobody} # it only lists the breaths
  # bronze: lightning, and repulsion
  - {when: {activity: [w2CftR6CLr5PZ7zY], size: 120, cr: [2]}, size: 40}
  - {when: {activity: [w2CftR6CLr5PZ7zY], size: 120, cr: [8]}, size: 60}
  - {when: {activity: [w2CftR6CLr5PZ7zY], size: 120, cr: [15]}, size: 90}
  - {when: {activity: [repulsion-breath]}, traits: [push]}
  # copper: acid, and slowing
  - {when: {activity: [zTWpuajI6meBb52D], size: 90, cr: [1]}, size: 20}
  - {when: {activity: [zTWpuajI6meBb52D], size: 90, cr: [7]}, size: 40}
  - {when: {activity: [zTWpuajI6meBb52D], size: 90, cr: [14]}, size: 60}
  - {when: {activity: [slowing-breath]}, traits: [no_reactions], speed: {factor: half}}
  # the cones of copper, silver and gold: wyrmling, young, adult
  - {when: {rules: "2014", shape: [cone], size: 90, cr: [1, 2, 3]}, size: 15}
  - {when: {rules: "2014", shape: [cone], size: 90, cr: [7, 9, 10]}, size: 30}
  - {when: {rules: "2014", shape: [cone], size: 90, cr: [14, 16, 17]}, size: 60}
