"""Dividing a map into zones by what is there (H1). Lengths here are in grid squares.

The work goes in this order. `finding` runs the steps from `mesh` to `bends`, and `offering` the last.

- `plan` sorts the map's lines, and sets pillars aside.
- `mesh` fills the ground between the lines with triangles.
- `spaces` gathers the triangles into spaces that end at walls, doors and narrows.
- `floors` tells floor from rock.
- `bends` divides the floor's spaces further, where they turn or branch.
- `landmarks` shares out a space among the landmarks in it.

`outlines` trims, merges and splits the resulting ground, and turns it into a zone's rings.
"""
