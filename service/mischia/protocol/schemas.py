"""What is generated from the wire's types: the published schemas, and the lists that the JavaScript shows."""

import json
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

import msgspec

from ..dnd5e.override import OVERRIDE_FORMAT, Bearer, Settings, Speed
from ..dnd5e.stored.defences import PHYSICAL, Bypass
from ..dnd5e.stored.limits import Returns
from ..dnd5e.summaries import ItemSummary
from ..rules.ability import Ability
from ..rules.events import Answers, Stat
from ..rules.facts import Creature, Options, Zone
from ..rules.record import MAX_ZONES
from ..words import METRES_A_FOOT
from . import PROTOCOL, check, replies, requests, rooms

MESSAGES: dict[str, Any] = {
    "resolve.request": requests.Request,
    "resolve.reply": replies.Done | replies.Question | replies.Refused | replies.Malformed,
    "advise.request": requests.AdviceRequest,
    "advise.reply": (
        replies.WayAdvice | replies.AimsAdvice | replies.NowAdvice | replies.Refused | replies.Malformed
    ),
    "survey.request": requests.SurveyRequest,
    "survey.reply": replies.Survey | replies.Malformed,
    "rooms.request": rooms.RoomsRequest,
    "rooms.reply": rooms.Rooms | replies.Malformed,
    "check.request": check.CheckRequest,
    "check.reply": check.Check | replies.Malformed,
}
IN_FORMS = (Options, Creature, Zone, Ability, Answers, Settings, Bearer, Speed, requests.Now)


def declared() -> dict[str, Any]:
    """For each record that a form edits, the choices and bounds of its fields."""
    records = {}
    for record in IN_FORMS:
        fields = {name: _bounds(hint) for name, hint in get_type_hints(record, include_extras=True).items()}
        records[record.__name__] = {name: bounds for name, bounds in fields.items() if bounds}
    hints = get_type_hints(ItemSummary, include_extras=True)
    summary = {name: _bounds(hints[name])["longest"] for name in ("others", "text")}
    figures = {
        "protocol": PROTOCOL,
        "override_format": OVERRIDE_FORMAT,
        "metres_a_foot": METRES_A_FOOT,
        "max_zones": MAX_ZONES,
        "max_checked": check.MAX_ITEMS,
        "stats": get_args(Stat),
        "physical": PHYSICAL,
        "bypasses": get_args(Bypass),
        "returns": get_args(Returns),
    }
    return {**figures, **records, "ItemSummary": summary}


def _bounds(hint: Any) -> dict[str, Any]:
    if get_origin(hint) is Literal:
        return {"choices": list(get_args(hint))}
    if isinstance(hint, msgspec.Meta):
        bounds = {"min": hint.ge, "max": hint.le, "longest": hint.max_length}
        return {key: bound for key, bound in bounds.items() if bound is not None}
    return {key: bound for part in get_args(hint) for key, bound in _bounds(part).items()}


def documents() -> dict[str, str]:
    """Each generated file's path in the project, and its text."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    files = {
        f"protocol/schemas/{name}.json": dialect | msgspec.json.schema(of) for name, of in MESSAGES.items()
    }
    schemas = {path: json.dumps(schema, indent=1) + "\n" for path, schema in files.items()}
    return schemas | {"service/web/declared.json": json.dumps(declared()) + "\n"}


if __name__ == "__main__":
    for path, text in documents().items():
        Path(path).write_text(text, encoding="utf-8", newline="\n")
