"""Comparing, restoring and clearing snapshots, whatever their fields. `state.py` explains the model."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import compress
from operator import attrgetter, ne
from typing import Any, NamedTuple, TypeVar, get_args, get_type_hints

from msgspec import NODEFAULT, Struct
from msgspec.structs import astuple, fields, replace

from .marks import Lasts, Timed
from .state import Change, Snapshot

S = TypeVar("S", bound=Struct)

NO_CHANGE = Change(Snapshot(), Snapshot())


class Field(NamedTuple):
    name: str
    hint: Any
    default: Any
    lasts: Lasts


@cache
def fields_of(record: type[Struct]) -> tuple[Field, ...]:
    """One that has no default is part of what the record is, and so lasts as long as the record does."""
    hints, found = get_type_hints(record, include_extras=True), []
    for each in fields(record):
        hint = hints[each.name]
        default = each.default if each.default_factory is NODEFAULT else each.default_factory()
        marks = (mark for mark in getattr(hint, "__metadata__", ()) if isinstance(mark, Lasts))
        found.append(
            Field(each.name, hint, default, next(marks, Lasts.ALWAYS if each.required else Lasts.FIGHT))
        )
    return tuple(found)


def copied(snapshot: Snapshot) -> Snapshot:
    """Records never change, so only the dicts that hold them need copying."""
    values: list[Any] = [dict(value) if type(value) is dict else value for value in astuple(snapshot)]
    return Snapshot(*values)


# What differs


def difference(before: Snapshot, after: Snapshot) -> Change:
    return Change(*_differing_fields(before, after))


@cache
def _required(record: type[Struct]) -> tuple[str, ...]:
    return tuple(field.name for field in fields_of(record) if field.default is NODEFAULT)


def _differing_fields(before: S, after: S) -> tuple[S, S]:
    """Each of the two, with the default in every field in which they agree."""
    record, olds, news = type(before), {}, {}
    differing = compress(record.__struct_fields__, map(ne, astuple(before), astuple(after)))
    for name in (*_required(record), *differing):
        old, new = getattr(before, name), getattr(after, name)
        olds[name], news[name] = _differing_entries(old, new) if type(old) is dict else (old, new)
    return record(**olds), record(**news)


def _differing_entries(
    before: dict[str, Any], after: dict[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    olds = dict(compress(before.items(), map(ne, before.values(), map(after.get, before))))
    news = {key: new for key, new in after.items() if key in olds or key not in before}
    for key, old in olds.items():
        if isinstance(old, Struct) and key in news:
            olds[key], news[key] = _differing_fields(old, news[key])
    return olds, news


def reverse(change: Change) -> Change:
    return Change(change.after, change.before)


# Restoring


def taken_back(now: Snapshot, change: Change, *, insist: bool) -> Snapshot:
    """The snapshot as it would be without the change.

    A value that has changed again since keeps its later value, unless we `insist`. A record that has gone
    since stays gone. A list only loses what the change added, and gains what it removed.
    """
    return _record(now, change.after, change.before, insist)


def _record(now: S, after: S, before: S, insist: bool) -> S:
    values = zip(astuple(now), astuple(after), astuple(before), strict=True)
    restored = {
        name: _value(present, new, old, insist)
        for name, (present, new, old) in zip(now.__struct_fields__, values, strict=True)
        if new != old
    }
    return replace(now, **restored)


def _value(now: Any, after: Any, before: Any, insist: bool) -> Any:
    if type(now) is dict:
        return _entries(now, after, before, insist)
    if now == after:
        return before
    if all(map(_is_list, (now, after, before))):
        kept = [item for item in now if item in before or item not in after]
        return (*kept, *(item for item in before if item not in after and item not in now))
    if insist:
        return before
    alike = isinstance(now, Struct) and type(now) is type(after) is type(before)
    return _record(now, after, before, insist) if alike else now


def _is_list(value: object) -> bool:
    """A tuple of numbers is a point or a circle, which is one value."""
    return isinstance(value, tuple) and not any(isinstance(item, float | int) for item in value)


def _entries(
    now: dict[str, Any], after: dict[str, Any], before: dict[str, Any], insist: bool
) -> dict[str, Any]:
    entries = {key: value for key, value in now.items() if key in before or key not in after}
    for key, old in before.items():
        if key not in after:
            entries.setdefault(key, old)
        elif key in entries and old != after[key]:
            restore = _record if isinstance(old, Struct) else _value
            entries[key] = restore(entries[key], after[key], old, insist)
    return entries


# What time does


def _each_record(snapshot: Snapshot, change: Callable[[Any], Any]) -> Snapshot:
    """Change the snapshot's own fields, and those of each record in its dicts."""
    changed: Snapshot = copied(change(snapshot))
    for entries in astuple(changed):
        if type(entries) is dict:
            entries.update({key: change(each) for key, each in entries.items() if isinstance(each, Struct)})
    return changed


@cache
def _clearing(record: type[Struct], spans: tuple[Lasts, ...]) -> Callable[[Any], Any]:
    defaults = {field.name: field.default for field in fields_of(record) if field.lasts in spans}
    if not defaults:
        return lambda each: each
    read = attrgetter(*defaults)
    blank = read(type("Blank", (), defaults))
    return lambda each: each if read(each) == blank else replace(each, **defaults)


def cleared(snapshot: Snapshot, *spans: Lasts) -> Snapshot:
    """With the default in each field that lasts for one of these spans."""
    return _each_record(snapshot, lambda each: _clearing(each.__class__, spans)(each))


def _mentions_timed(hint: Any) -> bool:
    return (isinstance(hint, type) and issubclass(hint, Timed)) or any(map(_mentions_timed, get_args(hint)))


@cache
def _timed_fields(record: type[Struct]) -> tuple[str, ...]:
    return tuple(field.name for field in fields_of(record) if _mentions_timed(field.hint))


def timed(snapshot: Snapshot) -> Iterator[Timed]:
    """Each record that may run out, be it alone in a field, in a list or in a dict."""
    held = (each for entries in astuple(snapshot) if type(entries) is dict for each in entries.values())
    for record in (snapshot, *held):
        for name in _timed_fields(record.__class__) if isinstance(record, Struct) else ():
            if value := getattr(record, name):
                yield from (
                    value.values() if type(value) is dict else value if type(value) is tuple else (value,)
                )


def without(snapshot: Snapshot, over: Callable[[Timed], bool]) -> Snapshot:
    """Without the timed records that are over."""

    def remaining(value: Any) -> Any:
        if type(value) is dict:
            return {key: each for key, each in value.items() if not over(each)}
        if type(value) is tuple:
            return tuple(each for each in value if not over(each))
        return None if over(value) else value

    def pruned(record: Any) -> Any:
        held = {
            name: remaining(value)
            for name in _timed_fields(record.__class__)
            if (value := getattr(record, name))
        }
        return replace(record, **held) if held else record

    return _each_record(snapshot, pruned)
