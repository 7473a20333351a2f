"""A table on a map with walls, which it checks with shapely and not with the service's own geometry."""

from shapely import LineString, MultiLineString, Point

from support.table import Table

EVERYWHERE = [-1000, -1000, 5000, 5000]


def ring(left, top, right, bottom):
    return [left, top, right, top, right, bottom, left, bottom, left, top]


def _facts(chains, **more):
    return [{"c": chain[at : at + 4], **more} for chain in chains for at in range(0, len(chain) - 2, 2)]


class Walled(Table):
    """`walls` and `doors` are chains `[x0, y0, x1, y1, ...]`. They go in the boxes `known`, if any."""

    known = None
    open = ()

    def __init__(self, *creatures, walls, doors=(), **more):
        self.walls, self.doors = list(walls), list(doors)
        super().__init__(*creatures, **more)

    def send(self, kind, **fields):
        if self.known is None:
            doors = _facts(self.doors, door="closed") + _facts(self.open, door="open")
            self.facts["walls"] = {"all": _facts(self.walls) + doors}
        else:
            self.facts["walls"] = [
                {"box": box, "lines": self.walls, "doors": self.doors} for box in self.known
            ]
        return super().send(kind, **fields)

    def drag(self, actor, to, by="player", **more):
        return self.send("drag", actor=actor, to=list(to), by=by, **more)

    def barriers(self):
        chains = self.walls + self.doors
        return MultiLineString([list(zip(line[::2], line[1::2], strict=True)) for line in chains])

    def crosses(self, start, end):
        return self.barriers().intersects(LineString([start, end]) if start != end else Point(start))
