# The SRD's items whose fields are right, though their texts speak of other lengths, grapples or reactions.
# Model-labelled, from the SRD 5.1 and 5.2 by Wizards of the Coast LLC, under CC BY 4.0.

# ---- Equipment and traps
apparatus-of-the-crab: &asides {asides: true}
arrow-catching-shield: *asides
berserker-battleaxe: *asides
berserker-greataxe: *asides
berserker-handaxe: *asides
carpet-of-flying-3x5: *asides
carpet-of-flying-4x6: *asides
carpet-of-flying-5x7: *asides
carpet-of-flying-6x9: *asides
climbers-kit: *asides
deck-of-illusions: *asides
deck-of-many-things: *asides
dust-of-dryness: *asides
energy-bow: *asides
eversmoking-bottle: *asides
feather-token-tree: *asides
fire-casting-statue: *asides
gem-of-brightness: *asides
hammer-of-thunderbolts: *asides
helm-of-brilliance: *asides
hidden-pit: *asides
holy-avenger-greatsword: *asides
holy-avenger-longsword: *asides
holy-avenger-rapier: *asides
holy-avenger-scimitar: *asides
holy-avenger-shortsword: *asides
instant-fortress: *asides
knight: *asides
mirror-of-life-trapping: *asides
oil-flask: *asides
oil-of-slipperiness: *asides
pipes-of-the-sewers: *asides
poisoned-darts: *asides
ring-of-shooting-stars: *asides
ring-of-x-ray-vision: *asides
robe-of-eyes: *asides
robe-of-scintillating-colors: *asides
robe-of-useful-items: *asides
rod-of-alertness: *asides
rod-of-lordly-might: *asides
rope-of-climbing: *asides
rope-of-entanglement: *asides
shield-of-the-cavalier: *asides
sphere-of-annihilation: *asides
spiked-pit: *asides
staff-of-charming: *asides
staff-of-power: *asides
staff-of-the-magi: *asides
staff-of-the-woodlands: *asides
staff-of-thunder-and-lightning: *asides
wand-of-wonder: *asides
winged-boots: *asides

# ---- Features, and the actions that importers add to every sheet
attack: *asides
distant-spell: *asides
heightened-focus: *asides
horde-breaker: *asides
hunters-prey: *asides
pact-of-the-blade: *asides
quivering-palm: *asides
ready: *asides
sneak-attack: *asides

# ---- Monsters
animate-chains: *asides
antennae: *asides
breath-weapons: *asides
corrosive-form: *asides
create-specter: *asides
ethereal-jaunt: *asides
ethereal-stride: *asides
fire-aura: *asides
fire-form: *asides
flames: *asides
flying-sword: *asides
frightening-gaze: *asides
guarded-area: *asides
horrific-appearance: *asides
luring-song: *asides
martial-advantage: *asides
mucous-cloud: *asides
nightmare: *asides
ooze-cube: *asides
petrifying-gaze: *asides
rejuvenation: *asides
shape-shift: *asides
shapechanger: *asides
shield: {when: {kind: [utility], feet: self}, asides: true} # a shield guardian's
sting: {when: {kind: [save], feet: 5, cr: [3]}, asides: true} # a giant scorpion's
swallow: *asides
unnerving-gaze: *asides
unnerving-mask: *asides
vile-appearance: *asides
wall-of-ice: *asides
water-susceptibility: *asides
