"""Turning plain data or msgpack into a typed request, and every failure into a reply."""

import logging
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from ..canvas.corrections import corrected
from ..canvas.geometry import MAPS_REMEMBERED
from ..canvas.shapes import MAX_POINTS, Zone
from ..rules.facts import OUTSIDE
from ..rules.record import Id
from . import PROTOCOL, Code, MalformedError
from .replies import Malformed, Reply
from .requests import Table

T = TypeVar("T")

UNREADABLE = (msgspec.MsgspecError, ValueError, OverflowError, RecursionError, TypeError)
"""All that msgspec raises for bad input."""

_log = logging.getLogger("mischia")
_PLACE = re.compile(r"(.*?)(?: - at (?:`key` in )?`(\$.*)`)?", re.DOTALL)
_FIELD = re.compile(r"(?:missing required|contains unknown) field `(.*)`", re.DOTALL)
_PAIRINGS = ("adjacent", "screened", "obstacles", "sees", "clear", "added", "cut", "unscreened")


class _Named(msgspec.Struct):
    id: Id


class _Versioned(msgspec.Struct):
    protocol: int


def answer(request: object, kind: type[T], handle: Callable[[T], Reply]) -> Reply:
    """Read a request, given as plain data or as `Raw` msgpack, and handle it."""
    try:
        return handle(_read(request, kind))
    except MalformedError as error:
        return Malformed(id_of(request), error.code, error.path, error.message)
    except MemoryError:
        raise
    except Exception:
        _log.exception("request %r met a fault of ours", id_of(request))
        return Malformed(id_of(request), "internal", "$", "The service failed; its log says where.")


def plain(reply: Reply) -> dict[str, Any]:
    """The reply as a client receives it."""
    data: dict[str, Any] = msgspec.msgpack.decode(msgspec.msgpack.encode(reply))
    return data


def id_of(request: object) -> str | None:
    """The id of a request that may be unreadable otherwise."""
    with suppress(*UNREADABLE):
        return _convert(request, _Named).id.encode(errors="replace").decode()
    return None


def _convert(request: object, kind: type[T]) -> T:
    if isinstance(request, msgspec.Raw):
        return msgspec.msgpack.decode(request, type=kind)
    return msgspec.convert(request, kind)


def _read(request: object, kind: type[T]) -> T:
    try:
        typed = _convert(request, kind)
    except UNREADABLE as error:
        _check_protocol(request)  # Another protocol's fields would be unknown here, but are not the cause.
        raise unreadable(error) from None
    if getattr(typed, "protocol", PROTOCOL) != PROTOCOL:
        _check_protocol(request)
    return typed


def _check_protocol(request: object) -> None:
    spoken = PROTOCOL
    with suppress(*UNREADABLE):
        spoken = _convert(request, _Versioned).protocol
    if spoken != PROTOCOL:
        message = f"The request speaks protocol {spoken}, and this service speaks {PROTOCOL}."
        raise MalformedError("protocol", "$.protocol", message)


def unreadable(error: Exception) -> MalformedError:
    """Words one of the UNREADABLE errors."""
    if isinstance(error, msgspec.ValidationError):
        return _explained(str(error))
    if isinstance(error, RecursionError):
        return MalformedError("limit", "$", "The request is nested too deeply.")
    if isinstance(error, UnicodeError):
        return MalformedError("invalid", "$", "The request holds text that is not valid Unicode.")
    return MalformedError("invalid", "$", f"The message is not plain data in msgpack: {str(error)[:200]}")


def _explained(error: str) -> MalformedError:
    place = _PLACE.fullmatch(error)
    cause, path = (place[1], place[2] or "$") if place else (error, "$")
    if field := _FIELD.search(cause):
        path += f".{field[1][:200]}"
    code: Code = "limit" if " of length <= " in cause else "invalid"
    return MalformedError(code, path, cause[:300])


def check_zones(zones: Sequence[Zone], path: str) -> set[str]:
    """Refuse repeated ids, half a point and too many points. Returns the ids."""
    ids = _distinct([zone.id for zone in zones], path)
    coordinates = 0
    for index, zone in enumerate(zones):
        for ring in zone.shape:
            coordinates += len(ring)
            if len(ring) % 2:
                raise MalformedError("invalid", f"{path}[{index}].shape", "A ring needs a y for every x.")
    if coordinates > 2 * MAX_POINTS:
        raise MalformedError("limit", path, f"The zones have more than {MAX_POINTS} points in all.")
    return ids


def check_table(table: Table) -> Sequence[Zone]:
    """Refuse a table that contradicts itself. Returns its zones as corrected, with any ground outside."""
    _distinct([creature.id for creature in table.creatures], "$.table.creatures")
    zones, ids = _checked_map(table.zones)
    for index, creature in enumerate(table.creatures):
        if creature.zone is not None and creature.zone not in ids:
            raise _no_zone(f"$.table.creatures[{index}].zone", creature.zone)
    return zones


@lru_cache(maxsize=MAPS_REMEMBERED)
def _checked_map(given: tuple[Zone, ...]) -> tuple[Sequence[Zone], frozenset[str]]:
    zones, ids = given, check_zones(given, "$.table.zones")
    if OUTSIDE not in ids:
        drawn = tuple(zone.id for zone in zones if zone.shape)
        linked = any(OUTSIDE in zone.adjacent or OUTSIDE in zone.added for zone in zones)
        if drawn or linked or not zones:
            zones = (*zones, Zone(OUTSIDE, adjacent=() if linked else drawn))
            ids.add(OUTSIDE)
    for index, zone in enumerate(given):
        found = zone.adjacent + zone.screened + zone.obstacles + (zone.sees or ()) + zone.clear
        if not ids.issuperset(found + zone.added + zone.cut + zone.unscreened):
            for field in _PAIRINGS:
                for unknown in (named for named in getattr(zone, field) or () if named not in ids):
                    raise _no_zone(f"$.table.zones[{index}].{field}", unknown)
    return tuple(corrected(zones)), frozenset(ids)


def _no_zone(path: str, zone: str) -> MalformedError:
    return MalformedError("invalid", path, f"The table has no zone {zone!r}.")


def _distinct(ids: list[str], path: str) -> set[str]:
    distinct = set(ids)
    if len(distinct) < len(ids):
        index = next(index for index, each in enumerate(ids) if each in ids[:index])
        raise MalformedError("invalid", f"{path}[{index}].id", f"The id {ids[index]!r} is used twice.")
    return distinct
