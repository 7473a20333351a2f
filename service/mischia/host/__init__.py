"""The host of a fight without Foundry: it does for the page and for `mischia play` what Foundry does for the
module. It keeps the table (creatures, map, turns, hit points), sends each step to the rules, and applies what
comes back. It has no I/O.

A `Position` is the whole of a fight at one instant. `Fight.take` plays one `Step` on it. Whoever keeps
positions can undo by going back to one, so no step has to say how it is taken back.
"""
