"""`mischia convert`: what Foundry's exports come to under the house rule, for people and for scripts."""
