# Common spells outside the SRD: identifiers and figures only. books.csv has their levels, ranges and areas.

# ---- Lasting areas and walls
cloud-of-daggers:
  - {traits: [zone], triggers: [enter, start]}
  - {when: {rules: "2024"}, triggers: [enter, reached, end]}
create-bonfire: {traits: [zone, ground], triggers: [enter, end]}
dawn: {traits: [zone], triggers: [end]}
earth-tremor: {traits: [difficult, ground]}
erupting-earth: {traits: [difficult]}
hunger-of-hadar: {traits: [zone, difficult, obscuring], triggers: [start, end]}
maddening-darkness: {traits: [zone, darkness], triggers: [start]}
maelstrom: {traits: [zone, difficult, ground], triggers: [start]}
sickening-radiance: {traits: [zone], triggers: [enter, start]}
storm-sphere: {traits: [zone, difficult], triggers: [end]}
wall-of-light: {traits: [zone, obscuring, blocks_sight], triggers: [end]}
wall-of-sand: {traits: [zone, difficult, obscuring, blocks_sight]}
wall-of-water: {traits: [zone, difficult]}

# ---- Auras
aura-of-purity: &allies {traits: [aura], affects: allies}
aura-of-vitality: *allies
circle-of-power: *allies
crusaders-mantle: *allies
warding-wind: {traits: [aura, difficult], affects: creatures}

# ---- Pushes, pulls and teleports
far-step:
  - &step {traits: [teleport], teleport: 60, affects: nobody}
  - {<<: *step, when: {follow_up: true}}
gust: {traits: [push]}
lightning-lure: {traits: [pull]}
pulse-wave: {traits: [push, pull]}
thorn-whip: {traits: [pull]}
thunder-step: {feet: self, shape: emanation, size: 10, traits: [teleport, companion], teleport: 90}
thunderous-smite:
  - {when: {kind: [save, damage]}, feet: touch, traits: [push]}
  - {when: {kind: [save], follow_up: true}, feet: touch, traits: [push]}
vortex-warp: {traits: [push], affects: creatures}

# ---- Reactions, and chosen creatures
arms-of-hadar: {traits: [no_reactions]}
destructive-wave: {traits: [chosen]}
steel-wind-strike: {most: 5}
tashas-mind-whip: {traits: [no_reactions]}
word-of-radiance: {traits: [chosen]}
