cloudkill:
  - {traits: [zone, obscuring], triggers: [enter, start]}
  - {when: {rules: "2024"}, triggers: [enter, reached, end]}
spirit-guardians:
  - {traits: [aura, chosen], triggers: [enter, start]}
  - {when: {rules: "2024"}, triggers: [enter, reached, end]}
fog-cloud: {traits: [zone, obscuring]}
darkness: {traits: [zone, obscuring]}
web: {traits: [zone, difficult], triggers: [enter, start]}
spike-growth: {traits: [zone, difficult], triggers: [enter]}
thunderwave: {traits: [push]}
misty-step: {traits: [teleport], teleport: 30}
