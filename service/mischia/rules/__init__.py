"""The house rule and our rulings: values in, values out.

Nothing here knows a socket, a clock, a die or a Foundry field. `reconcile.reconcile` opens a `Battle` and
`engine.apply` is the one door through which an event changes it. H1-H12 and R1-R27 are in docs/rules.md.
"""
