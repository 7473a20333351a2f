"""Which keys each mapping of a scenario takes. Those of events and items are the protocol's own."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, inspect

from ..canvas.shapes import Drag
from ..host.casting import HIGHEST_LEVEL
from ..host.changes import CHANGES
from ..host.clicks import DropTogether, PreviousTurn, RollInitiative
from ..host.members import Gear, Member
from ..host.rolling import Rolling
from ..protocol import requests
from ..rules.ability import Ability
from ..rules.events import Answers, Drop
from ..rules.facts import Options, Sense, Zone
from ..rules.record import Feet, Id, Ids, Name, Number, ZonePair
from .names import Names

Meaning = Literal["creature", "zone", "spot", "effect", "status", "side", "code", "length"]
"""What a value stands for, where its type does not say. A `spot` is a zone of the map or a spell-made one."""

_MEANINGS: dict[Meaning, str] = {
    "creature": "actor target targets beside dragging at creatures attacks pick values unseen_by"
    " together summoner was halved start end concentration",
    "zone": "adjacent screened obstacles",
    "spot": "zone zones across",
    "effect": "effect",
    "status": "statuses add remove",
    "side": "side",
    "length": "range long_range reach size teleport feet speed top_speed",
}
_MEANING_OF = {key: meaning for meaning, keys in _MEANINGS.items() for key in keys.split()}


@dataclass(frozen=True, slots=True)
class Slot:
    """One key's value. For a mapping, `means` has the meaning of its keys and then that of its values."""

    type: inspect.Type
    means: tuple[Meaning, ...] = ()
    required: bool = False


class Form:
    """`also` gives a second spelling of some keys."""

    def __init__(self, slots: dict[str, Slot], also: dict[str, str] | None = None) -> None:
        self.slots = slots
        self.also = {other: key for other, key in (also or {}).items() if key in slots and other not in slots}
        self.keys = Names("key", [*slots, *self.also])


def slot(annotation: Any, *means: Meaning) -> Slot:
    return Slot(inspect.type_info(annotation), means)


def _slots(required: Iterable[str] = (), **annotations: Any) -> dict[str, Slot]:
    return {key: _named(key, inspect.type_info(each), key in required) for key, each in annotations.items()}


def _named(key: str, kind: inspect.Type, required: bool) -> Slot:
    return Slot(kind, (_MEANING_OF[key],) if key in _MEANING_OF else (), required)


def _fields(record: type, without: Iterable[str] = ()) -> dict[str, Slot]:
    info = inspect.type_info(record)
    assert isinstance(info, inspect.StructType)
    return {f.name: _named(f.name, f.type, f.required) for f in info.fields if f.name not in without}


def _optional(slots: dict[str, Slot]) -> dict[str, Slot]:
    return {key: replace(each, required=False) for key, each in slots.items()}


def _existing(meaning: Meaning, annotation: Any = Id) -> Slot:
    return replace(slot(annotation, meaning), required=True)


@cache
def record_form(record: type) -> Form:
    return Form(_fields(record))


_NOT_WRITTEN = ("beside", "was", "rides", "grappled_by", "causes", "corrections", "concentrates_on")
"""Steps say these: `melees`, `add_creature`, `carry`, `status`, `initiative` and `use`."""

_CREATURE = _fields(Member, without=_NOT_WRITTEN) | {
    "zone": slot(Id | None, "zone"),
    "senses": slot(dict[Sense, Feet], "code", "length"),
}
_PAIR = {"zones": _existing("zone", ZonePair)}

CREATURE = Form(_CREATURE)
ZONE = Form(_fields(Zone, without=["sees"]))
ITEMS = {kind: Form(_fields(kind) | _slots(area=Name | None)) for kind in (Ability, Gear)}
EXPORTED_ITEM = Form(
    _slots(["file"], file=Name, identifier=Name, activity=Name, level=Annotated[int, Meta(ge=0, le=99)])
    | {"actor": slot(Name)}
)
SPEED_CHANGE = Form(
    _slots(source=Id, name=Name, change=Name, factor=Literal["half", "double", "zero"] | None)
    | {"feet": slot(Number, "length")}
)

SENDING = _fields(Answers) | _slots(force=bool, by=requests.Role)
"""What any event may carry beside its own fields."""

_GESTURES: tuple[Any, ...] = (PreviousTurn, RollInitiative, *Rolling.__subclasses__())

KINDS: dict[str, type[Any]] = CHANGES | {
    str(kind.__struct_config__.tag): kind for kind in (*get_args(requests.Event), *_GESTURES, DropTogether)
}
"""The type of each step, by its `do`."""

EVENTS = {
    str(event.__struct_config__.tag): Form(
        _fields(event, without=["dnd5e", "loose", "of", "ask_first"]) | SENDING,
        also={"target": "targets", "zone": "zones"},
    )
    for event in get_args(requests.Event)
    if event not in (Drag, Drop)
}
EVENTS["use"].slots["item"] = replace(slot(Any), required=True)  # It may name one of the actor's own.
EVENTS["use"].slots["level"] = slot(Annotated[int, Meta(ge=1, le=HIGHEST_LEVEL)])
EVENTS["use"].keys.add("level")
EVENTS["status"].slots["source"] = slot(Id | None, "creature")  # A speed change's source is no creature.

EDITS = {do: Form(_fields(kind), also={"target": "targets"}) for do, kind in CHANGES.items()} | {
    "speed": Form(SPEED_CHANGE.slots | _slots(["actor", "source"], actor=Id, source=Id)),
    "add_creature": Form(_CREATURE | _slots(was=Id)),
    "edit_creature": Form(
        _optional({key: each for key, each in _CREATURE.items() if key != "zone"})
        | {"id": _existing("creature")}
    ),
    "remove_creature": Form({"id": _existing("creature")}),
    "add_zone": ZONE,
    "edit_zone": Form(ZONE.slots | {"id": _existing("zone")}),
    "remove_zone": Form({"id": _existing("zone")}),
    "link": Form(_PAIR),
    "unlink": Form(_PAIR),
    "options": record_form(Options),
}
CLICKS = {str(kind.__struct_config__.tag): record_form(kind) for kind in _GESTURES} | {
    "drop": Form(_fields(Drop) | SENDING),
    "drop_together": Form(_fields(DropTogether) | SENDING),
}
"""What the page may send besides. It records the steps that these stand for."""

FEET = slot(Feet, "length")
MELEE = slot(Ids, "creature")
