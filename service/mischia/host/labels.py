"""What Undo and Redo call a click on the page. One click may record several steps."""

from collections.abc import Mapping, Sequence

from msgspec import field

from ..rules.events import Use
from ..rules.outcomes import Note
from ..rules.record import Record
from .changes import Turn
from .counters import Recharge
from .rolls import Rolled
from .steps import Step
from .wounding import Strike


class Label(Record):
    """`creatures` has the names of those in the `label`, for when they are gone."""

    label: Note
    creatures: dict[str, str] = field(default_factory=dict)


def named(what: str, *names: str) -> Label:
    """`what` is a code of the group `step`."""
    return _label(what, {str(number): name for number, name in enumerate(names)})


def of_steps(steps: Sequence[Step], names: Mapping[str, str]) -> Label:
    """A click is named after its first step. Dice and a change of turn only serve that, so come last."""
    step = min(
        steps, key=lambda each: (isinstance(each.deed, Rolled | Recharge), isinstance(each.deed, Turn))
    )
    if isinstance(deed := step.deed, Use) and deed.item:
        label = Note("step_item", others=(deed.actor,), name=deed.item.called)
        return Label(label, {deed.actor: names.get(deed.actor) or deed.actor})
    alike = (each for each in steps if each.do == step.do)
    return _label(step.do, {id: names.get(id) or id for each in alike for id in _subjects(each)})


def _label(what: str, who: dict[str, str]) -> Label:
    return Label(Note("step" if who else "step_plain", others=tuple(who), values={"step": what}), who)


def _subjects(step: Step) -> tuple[str, ...]:
    if isinstance(step.deed, Strike) and step.deed.hits:
        return tuple(id for hit in step.deed.hits for id in hit.targets)
    fields = {} if isinstance(step.deed, Turn) else step.written()
    if one := fields.get("actor") or fields.get("id") or fields.get("target"):
        return (one,)
    return tuple(id for key in ("targets", "halved", "creatures") for id in fields.get(key, ()))
