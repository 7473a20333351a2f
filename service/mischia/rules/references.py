"""Finding each creature, zone and moment that the state names, by the marks on its fields."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from msgspec import Struct
from msgspec.structs import replace

from .marks import Moment, Names
from .snapshots import fields_of

S = TypeVar("S", bound=Struct)

_GONE = object()

Visit = Callable[[Any, Names | None], Any]
"""Given a value and what its field says it names, gives what is to stand there instead."""


def renamed(record: S, names: Mapping[str, str], *kinds: Names) -> S:
    result: S = _visited(record, type(record), lambda id, kind: names.get(id, id) if kind in kinds else id)
    return result


def forgetting(record: S, gone: Iterable[str], next_turn: Callable[[Moment], Moment] | None = None) -> S:
    """With no `Who` that is gone. `next_turn` moves a moment that lay in the turn of one of them."""
    departed = set(gone)

    def visit(value: Any, kind: Names | None) -> Any:
        if next_turn and isinstance(value, Moment) and value.turn in departed:
            return next_turn(value)
        return _GONE if kind is Names.CREATURE and value in departed else value

    result: S = _visited(record, type(record), visit)
    return result


@cache
def unwrapped(hint: Any) -> tuple[Any, Names | None, bool]:
    """The plain type under a hint, what it names, and whether it may be None."""
    if get_origin(hint) is Annotated:
        inner, *marks = get_args(hint)
        plain, kind, optional = unwrapped(inner)
        return plain, next((mark for mark in marks if isinstance(mark, Names)), kind), optional
    if get_origin(hint) in (Union, UnionType) and NoneType in get_args(hint):
        plain, kind, _ = unwrapped(next(each for each in get_args(hint) if each is not NoneType))
        return plain, kind, True
    return hint, None, False


@cache
def _may_name(hint: Any, within: frozenset[type] = frozenset()) -> bool:
    """Whether a mark stands anywhere in this type. `within` are the records that it is part of."""
    if isinstance(hint, type) and issubclass(hint, Struct):
        return hint not in within and any(_may_name(each.hint, within | {hint}) for each in fields_of(hint))
    return isinstance(hint, Names) or any(_may_name(part, within) for part in get_args(hint))


def _visited(value: Any, hint: Any, visit: Visit) -> Any:
    """What is gone leaves a list or a dict, or empties an optional field. Otherwise its record goes too."""
    if not value or not _may_name(hint):
        return value
    plain, kind, optional = unwrapped(hint)
    value = visit(value, kind)
    if isinstance(value, Struct):
        parts = {f.name: _visited(getattr(value, f.name), f.hint, visit) for f in fields_of(type(value))}
        value = _GONE if any(part is _GONE for part in parts.values()) else replace(value, **parts)
    elif isinstance(value, dict):
        keys, values = get_args(plain)
        entries = ((_visited(key, keys, visit), _visited(each, values, visit)) for key, each in value.items())
        value = {key: each for key, each in entries if key is not _GONE and each is not _GONE}
    elif isinstance(value, tuple | list):
        items = (_visited(each, get_args(plain)[0], visit) for each in value)
        value = type(value)(each for each in items if each is not _GONE)
    return None if value is _GONE and optional else value
