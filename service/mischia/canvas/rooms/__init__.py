"""Dividing a map into zones by what is there (H1). Lengths here are in grid squares.

`finding` is the way in, and runs the rest in this order:

- `plan` sorts the map's lines, and sets pillars aside.
- `mesh` fills the ground between the lines with triangles.
- `spaces` gathers the triangles into spaces that end at walls, doors and narrows.
- `floors` tells floor from rock.
- `bends` divides the floor's spaces further, where they turn or branch.
- `landmarks` shares out a space among the landmarks in it.

`outlines` trims, merges and splits the resulting ground, and turns it into a zone's rings.
"""
