"""Small documents in the shape that dnd5e stores. Their figures are the SRD's (CC BY 4.0)."""


def activity(kind="save", **fields):
    return {"type": kind, **fields}


def feet(value, **more):
    return {"value": value, "units": "ft", **more}


def area(shape, size, **more):
    return {"template": {"type": shape, "size": size, "units": "ft", **more}}


def item(identifier, kind="feat", activities=None, rules="2024", **system):
    """`activities` maps ids to activities; one alone may stand for itself."""
    if activities is None or "type" in activities:
        activities = {"a": activities or activity()}
    listed = {key: {"_id": key, **each} for key, each in activities.items()}
    system = {"identifier": identifier, "source": {"rules": rules}, "activities": listed, **system}
    return {"_id": identifier, "name": identifier.replace("-", " ").title(), "type": kind, "system": system}


def spell(identifier, level, range_, target=None, **system):
    range_ = {"units": range_} if isinstance(range_, str) else feet(range_)
    return item(identifier, "spell", level=level, range=range_, target=target or {}, **system)


def weapon(identifier, kind, range_, attack="", **system):
    system.setdefault("activities", activity("attack", attack={"type": {"value": attack}}))
    sort = {"value": kind, "baseItem": identifier}
    return item(identifier, "weapon", range={"units": "ft", **range_}, type=sort, **system)


def actor(name, *items, cr=None, walk=30, **system):
    system.setdefault("attributes", {"movement": {"walk": walk}})
    kind = "character" if cr is None else "npc"
    return {"name": name, "type": kind, "system": {"details": {"cr": cr}, **system}, "items": list(items)}


def class_(identifier, levels, *advancement):
    return item(identifier, "class", {}, levels=levels, advancement=list(advancement))


def breath(identifier="frost-spit", size=60, **system):
    return item(identifier, activities=activity(range={"units": "self"}, target=area("cone", size)), **system)


FIREBALL = spell("fireball", 3, 150, area("sphere", "20"))
LIGHTNING_BOLT = spell("lightning-bolt", 3, "self", area("line", "100"))
CLOUDKILL = spell(
    "cloudkill",
    5,
    120,
    area("sphere", "20"),
    duration={"value": "10", "units": "minute"},
    properties=["concentration"],
)
JAVELIN = weapon("javelin", "simpleM", {"value": 30, "long": 120}, properties=["thr"])
