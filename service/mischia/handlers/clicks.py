"""What Undo and Redo call a click on the page. One click may record several of a scenario's steps."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from ..rules.outcomes import Note
from ..rules.record import Id, Ids, Name, Record


class _Item(Struct):
    name: Name = ""
    identifier: Name = ""


class Recorded(Struct):
    """A step in its normal form, as far as it says what was done and to whom."""

    do: str
    actor: Id | None = None
    target: Id | None = None
    targets: Ids = ()
    halved: Ids = ()
    creatures: Ids = ()
    id: Id | None = None
    item: _Item | None = None


class Click(Record):
    """`creatures` has the names of those in the `label`, for when they are gone."""

    label: Note
    creatures: dict[str, str]


def click(steps: Sequence[Recorded], names: Mapping[str, str]) -> Click | None:
    """A click is named after its first step. A change of turn may only prepare for that, so it comes last."""
    step = min(steps, key=lambda each: each.do == "turn", default=None)
    if step is None:
        return None
    alike = [step] if step.item else [each for each in steps if each.do == step.do]
    who = tuple(dict.fromkeys(id for each in alike for id in _subjects(each)))
    if step.item:
        label = Note("step_item", others=who, name=step.item.name or step.item.identifier)
    else:
        label = Note("step" if who else "step_plain", others=who, values={"step": step.do})
    return Click(label, {id: names.get(id) or id for id in who})


def _subjects(step: Recorded) -> tuple[str, ...]:
    if step.do == "turn":
        return ()
    one = step.actor or step.id or step.target
    return (one,) if one else (*step.targets, *step.halved, *step.creatures)
