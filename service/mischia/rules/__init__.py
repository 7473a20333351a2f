"""The house rule and our rulings: values in, values out.

Nothing here knows a socket, a clock, a die or a Foundry field. `roster` and `clock` bring a `Battle` up to
date with the table, and `engine.play` is the one door through which an event changes it. `state.py` explains
the model. H1-H12 and the rulings R1 onward are in the docs.
"""
