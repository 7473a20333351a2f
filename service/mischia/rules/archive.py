"""The parts of the state that stay encoded until they are needed: the steps and the timeline."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import DecodeError, Raw, Struct, json

from .state import Label, State, Step, Timeline


class _Labelled(Struct, array_like=True):
    """Only the beginning of a `Step`."""

    label: Label


_steps, _labels, _timelines = json.Decoder(Step), json.Decoder(_Labelled), json.Decoder(Timeline)


def steps(encoded: tuple[Raw, ...]) -> list[Step]:
    """Oldest first. A damaged step cannot be undone, nor can any before it."""
    sound: list[Step] = []
    for each in reversed(encoded):
        try:
            sound.append(_steps.decode(each))
        except (DecodeError, RecursionError):
            break
    return sound[::-1]


def last_label(encoded: tuple[Raw, ...]) -> Label | None:
    try:
        return _labels.decode(encoded[-1]).label if encoded else None
    except DecodeError:
        return None


def encoded(kept: Iterable[Step]) -> tuple[Raw, ...]:
    return tuple([Raw(json.encode(step)) for step in kept])


def timeline(state: State) -> Timeline:
    """A damaged one is an empty one."""
    try:
        return _timelines.decode(state.timeline)
    except (DecodeError, RecursionError):
        return Timeline()


@contextmanager
def open_timeline(state: State) -> Iterator[Timeline]:
    yield (line := timeline(state))
    state.timeline = Raw(json.encode(line))


def rewrite(state: State, change: Callable[[Any], Any]) -> None:
    """Pass each step and the timeline through a function."""
    state.undo, state.redo = (encoded(map(change, steps(each))) for each in (state.undo, state.redo))
    state.timeline = Raw(json.encode(change(timeline(state))))
