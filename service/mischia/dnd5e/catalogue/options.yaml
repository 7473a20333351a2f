# Common feats and class features outside the SRD: identifiers and figures only.
# `unset` keeps whatever range or area an importer did fill in.

# ---- What follows a melee hit, or needs a touch
hand-of-harm: &close {when: {unset: true}, feet: touch}
hand-of-healing: *close
interception: *close
riposte: *close
sweeping-attack: *close
war-priest: {asides: true}
sentinel: &armed [{when: {kind: [attack], unset: true}, feet: touch}, {asides: true}]
polearm-master: *armed
war-caster: {asides: true}
mage-slayer: {asides: true}
great-weapon-master: *armed
crossbow-expert: {asides: true}
sharpshooter: {asides: true}
spell-sniper: {asides: true}

# ---- Pushes, pulls and grapples
shield-master:
  - {when: {kind: [save], unset: true}, feet: touch}
  - {when: {kind: [save]}, traits: [push]}
  - {when: {activity: [shove, shield-bash]}, feet: touch, traits: [push]}
  - {when: {activation: reaction}, asides: true}
crusher: {when: {kind: [utility, save]}, feet: touch, traits: [push]}
pushing-attack:
  - {traits: [push]}
  - &hit {when: {unset: true}, feet: any} # whoever was hit
grasp-of-hadar: [{traits: [pull]}, *hit]
grappling-strike: [{traits: [grapple]}, *close]
telekinetic:
  - {when: {kind: [save]}, traits: [push, pull], affects: creatures}
  - {when: {kind: [save], unset: true}, feet: 30}

# ---- Moves and teleports
mobile: {asides: true}
speedy: {asides: true}
evasive-footwork: {when: {rules: "2024"}, traits: [disengage]}
lunging-attack: {when: {rules: "2024", kind: [utility]}, traits: [dash]}
rabbit-hop: {traits: [dash, disengage]}
feline-agility: {traits: [dash]}
shadow-step: {traits: [teleport], teleport: 60, affects: nobody}
misty-escape: {when: {rules: "2014"}, traits: [teleport], teleport: 60, affects: nobody}
blessing-of-the-raven-queen: &thirty {traits: [teleport], teleport: 30, affects: nobody}
benign-transposition: *thirty
starlight-step: *thirty

# ---- Ranges
balm-of-the-summer-court: {when: {unset: true}, feet: 120}
bardic-inspiration: &sixty {when: {unset: true}, feet: 60}
bend-luck: *sixty
chronal-shift: &near {when: {unset: true}, feet: 30}
cosmic-omen: *near
cutting-words: *sixty
flash-of-genius: *near
healing-light: *sixty
hexblades-curse: {when: {kind: [utility], unset: true}, feet: 30}
protective-field: *near
restore-balance: *sixty
slayers-prey: {when: {kind: [utility], unset: true}, feet: 60}
spirit-shield: *near
unsettling-words: *sixty
vow-of-enmity:
  - {when: {unset: true}, feet: 30}
  - {when: {unset: true, rules: "2014"}, feet: 10}
warding-flare: *near
wrath-of-the-storm: *close
psychic-blades:
  - {when: {kind: [attack], feet: 120}, feet: 60, long_feet: 120}
  - {when: {kind: [attack], unset: true}, feet: 60, long_feet: 120}

# ---- Areas
twilight-sanctuary:
  - {when: {kind: [utility], unset: true}, feet: self, shape: emanation, size: 30}
  - {when: {kind: [utility]}, traits: [aura], affects: allies, triggers: [end], rounds: 10}
  - {when: {kind: [heal], unset: true}, feet: 30}
radiance-of-the-dawn:
  - &burst {when: {kind: [save], unset: true}, feet: self, shape: emanation, size: 30}
  - {when: {kind: [save]}, affects: enemies}
conquering-presence: [*burst, {when: {kind: [save]}, traits: [chosen]}]
