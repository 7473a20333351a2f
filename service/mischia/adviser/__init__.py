"""The answer to "how can I do that?" (H2), found by trying the rules themselves on copies of the battle."""
