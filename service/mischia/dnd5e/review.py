"""Which activities need the GM's eye, why, and the answers that would settle each in one click."""

from typing import get_args

import msgspec
from msgspec.structs import replace

from ..rules.ability import Ability, AreaBand, RangeBand, Trait
from ..rules.bands import convert
from ..rules.outcomes import Note
from ..rules.record import Record
from .abilities import Explained, explained, is_checked
from .doubts import Answer
from .formulas import FieldError
from .override import SetBand, Settings
from .summaries import ItemSummary

MAX_ANSWERS = 6

_FROM_TEXT, _IN_DOUBT = "text_", ("gm_", "area_", "doubt_")
_BANDS: tuple[SetBand, ...] = get_args(SetBand)
_AREA_BANDS: tuple[AreaBand, ...] = ("melee", "zone")
_RANGES = [Answer(Note("fix_range", values={"band": band}), Settings(range=band)) for band in _BANDS]
_AREAS = [Answer(Note("fix_area", values={"area": band}), Settings(area=band)) for band in _AREA_BANDS]
_NO_AREA = Answer(Note("fix_no_area"), Settings(area="none"))


class Fix(Record):
    """One button, which its `labels` name together. Save `settings` on the activity, with `checked`."""

    labels: list[Note]
    settings: Settings = Settings()


class Finding(Record):
    """How an activity reads now. It is `doubtful` unless it only took an area from its description."""

    why: list[Note]
    doubtful: bool
    range: RangeBand
    area: AreaBand
    traits: tuple[Trait, ...]
    fixes: list[Fix]


_LEAVE = Fix([Note("fix_leave")])


def remarks(item: ItemSummary) -> list[Note]:
    """What to say when it is used: what was taken from its description."""
    return [Note(note.code) for note in explained(item).why if note.code.startswith(_FROM_TEXT)]


def review(item: ItemSummary) -> Finding | None:
    if is_checked(item):
        return None
    try:
        found = explained(item)
    except FieldError as error:
        return Finding([Note("gm_field", name=str(error))], True, "gm", "none", (), [_LEAVE])
    ability, now = found.ability, convert(found.ability)
    if ability.doubt:
        why = [note for note in found.why if note.code.startswith(_IN_DOUBT)] or [Note("range_gm")]
        return Finding(why, True, now.range, now.area, ability.traits, [*_fixes(found), _LEAVE])
    if ability.shape and any(note.code == "text_area" for note in found.why):
        return Finding([Note("text_area")], False, now.range, now.area, ability.traits, [_confirmed(ability)])
    return None


def _confirmed(ability: Ability) -> Fix:
    """The area as settings, so that it holds where the description is not sent."""
    feet = None if ability.range == "gm" else ability.range
    settings = Settings(feet=feet, shape=ability.shape, size=ability.size, traits=ability.traits)
    return Fix([Note("fix_confirm")], settings)


def _fixes(found: Explained) -> list[Fix]:
    """Each answer with the likeliest to every other doubt, and then each alone."""
    choices = [doubt.answers or (*_AREAS,) for doubt in found.doubts]
    if any(note.code.startswith("area_") for note in found.why):
        choices.insert(0, (*_AREAS, _NO_AREA))
    elif found.ability.range == "gm" and not any(doubt.topic == "length" for doubt in found.doubts):
        choices.insert(0, (*_RANGES,))
    likeliest = [answers[0] for answers in choices]
    together = [
        (*likeliest[:index], answer, *likeliest[index + 1 :])
        for index, answers in enumerate(choices)
        for answer in answers
    ]
    alone = [(answer,) for answer in likeliest]
    unique = {tuple(each.settings for each in answers): answers for answers in (*together, *alone)}
    return [_joined(answers, found.ability) for answers in unique.values()][:MAX_ANSWERS]


def _joined(answers: tuple[Answer, ...], ability: Ability) -> Fix:
    """Where two answers set the same thing, the first wins. Their traits add up."""
    settings = Settings()
    for answer in reversed(answers):
        fields = msgspec.structs.asdict(answer.settings)
        settings = replace(settings, **{name: value for name, value in fields.items() if value is not None})
    added = [trait for answer in answers for trait in answer.settings.traits or ()]
    traits = tuple(dict.fromkeys([*ability.traits, *added])) if added else None
    return Fix([answer.label for answer in answers], replace(settings, traits=traits))
