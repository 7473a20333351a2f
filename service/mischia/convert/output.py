"""Lines as JSON for scripts, and in columns for people."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby

from ..errors import printable
from ..words import Language, text
from . import wording
from .lines import Converted, Line

_HEADS = ("convert.item", "field.range", "field.area", "field.traits", "convert.why")


def json_lines(converted: Iterable[Converted], language: Language) -> Iterator[str]:
    for each in converted:
        for line in each.lines:
            record = {
                "actor": each.actor,
                "item": line.use.item,
                "identifier": line.use.identifier,
                "activity": line.use.activity,
                "range": line.conversion.range,
                "area": line.conversion.area,
                "melees": line.conversion.melees,
                "traits": line.traits,
                "doubt": line.ability.doubt,
                "why": wording.why(line, language),
            }
            yield json.dumps(record)


def listing(converted: Iterable[Converted], language: Language) -> Iterator[str]:
    """A block of columns for each actor and for each run of items without one, and then a count."""
    total = left = doubts = read = 0
    for actor, group in groupby(converted, lambda each: None if each.actor is None else each):
        lines = [line for each in group for line in each.lines]
        read += 1
        total += len(lines)
        left += sum(line.conversion.range == "gm" for line in lines)
        doubts += sum(line.ability.doubt for line in lines)
        if lines:
            if actor:
                yield printable(actor.actor)
            yield from _columns(lines, language)
            if any(line.conversion.long for line in lines):
                yield wording.word("long_note", language)
            yield ""
    if read:
        yield wording.word("count" if total else "nothing", language, total=total, left=left, doubts=doubts)


def _columns(lines: list[Line], language: Language) -> list[str]:
    from tabulate import tabulate  # Not needed for --json, and slow to load.

    columns = (wording.title, wording.reach, wording.area, wording.traits, wording.why)
    heads = [text(head, language) for head in _HEADS]
    rows = [[printable(column(line, language)) or "-" for column in columns] for line in lines]
    # tabulate's own rule would be as long as the longest reason, and wrap in a terminal.
    rule = ["-" * len(head) for head in heads]
    return tabulate([heads, rule, *rows], tablefmt="plain", disable_numparse=True).split("\n")
