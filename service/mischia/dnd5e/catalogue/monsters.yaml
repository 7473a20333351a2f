nimble-escape: {traits: [disengage]}
