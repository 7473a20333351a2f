mastery-push: {traits: [push]}
