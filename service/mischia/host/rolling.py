"""The page's buttons that roll dice, spelt out as steps that hold the results."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from ..rules.conditions import together
from ..rules.events import Stat, Status
from ..rules.outcomes import Against, Note, RefusalError
from ..rules.record import MAX_CREATURES, Id, Ids, Name, Record
from . import counters, dice, log
from .dice import Formula
from .fight import Position
from .figures import D20, Score
from .health import Part
from .log import Blow
from .members import Member
from .rolls import Check, Result, Rolled, Thrown
from .steps import Change, Gesture
from .wounding import MAX_PARTS, DeathSave, Heal, Hit, Maximum, Strike

Edge = Literal["advantage", "disadvantage", "neither"]
Deeds = Iterator[Change | Status]


class Rolling(Gesture):
    def deeds(self, position: Position) -> Deeds:
        """Raises RefusalError."""
        raise NotImplementedError


class RollBlow(Rolling, tag="roll_blow"):
    """Roll what the log has open for the `actor`'s item of this `name`. Each dart has a place in `targets`.

    `edge` overrules what the rules have said of advantage.
    """

    actor: Id
    name: Name
    targets: Ids
    edge: Edge | None = None

    def deeds(self, position: Position) -> Deeds:
        if (blow := log.open_blow(position.log, self.actor, self.name)) is None:
            raise RefusalError(Note("nothing_to_roll"))
        targets, cup = [position.table.creatures[id] for id in self.targets], _Cup()
        if blow.item.to_hit is not None:
            checks = [_attack(blow, each, self.edge) for each in targets]
            landed = [each for each in checks if each.result != "miss"]
            hits = [cup.hit((each.target,), blow, critical=each.result == "critical") for each in landed]
            if blow.item.save and blow.item.dc is not None:  # Against what a hit does besides its damage.
                struck = (position.table.creatures[each.target] for each in landed)
                checks += [_save(each, blow.item.save, blow.item.dc, Against(each.id)) for each in struck]
        elif blow.item.save and blow.item.dc is not None:
            checks = [_save(each, blow.item.save, blow.item.dc, blow.bearing_on(each.id)) for each in targets]
            saved = tuple(each.target for each in checks if each.result == "saved")
            failed = tuple(id for id in self.targets if id not in saved)
            hits = [cup.hit(self.targets, blow, saved) if blow.halves else cup.hit(failed, blow)]
        elif blow.item.darts > 1:
            checks, hits = [], [cup.hit((id,), blow) for id in self.targets]
        else:
            checks, hits = [], [cup.hit(self.targets, blow)]
        yield Rolled(self.actor, self.name, tuple(checks), tuple(cup.thrown), tuple(hits))


class Typed(Record):
    """A `Hit` whose amounts are as the GM typed them: numbers or dice."""

    targets: Ids
    formulas: Annotated[tuple[Formula, ...], Meta(max_length=MAX_PARTS)]
    halved: Ids = ()
    critical: bool = False


class Deal(Rolling, tag="deal"):
    """The form for hit points. `actor` and `name` say which item it settles, if any."""

    kind: Literal["damage", "healing", "temporary", "raise", "lower"]
    rows: Annotated[tuple[Typed, ...], Meta(max_length=MAX_CREATURES)]
    actor: Id | None = None
    name: Name = ""
    knock_out: bool = False

    def deeds(self, position: Position) -> Deeds:
        cup = _Cup()
        hits = [Hit(row.targets, cup.parts(row.formulas), row.halved, row.critical) for row in self.rows]
        if cup.thrown:
            yield Rolled(thrown=tuple(cup.thrown))
        if self.kind == "damage":
            yield Strike(self.actor, self.name, tuple(hits), self.knock_out)
            return
        for hit in hits:
            amount = min(sum(part.amount for part in hit.parts), dice.MAX_TOTAL)
            if self.kind in ("healing", "temporary"):
                yield Heal(hit.targets, amount, temporary=self.kind == "temporary")
            else:
                yield Maximum(hit.targets, amount if self.kind == "raise" else -amount)


class RollSave(Rolling, tag="roll_save"):
    """The save that a note of this code has `asked` for: to keep concentrating, or to end a status."""

    actor: Id
    ability: Stat
    dc: Score
    status: Id
    asked: Literal["concentration_save", "save_to_end"]

    def deeds(self, position: Position) -> Deeds:
        check = _save(position.table.creatures[self.actor], self.ability, self.dc, Against(self.actor))
        yield Rolled(name=self.asked, checks=(check,))
        if (check.result == "saved") == (self.asked == "save_to_end"):
            yield Status(self.actor, remove=(self.status,))


class RollDeathSave(Rolling, tag="roll_death_save"):
    actor: Id

    def deeds(self, position: Position) -> Deeds:
        yield DeathSave(self.actor, dice.roll("1d20"))


def recharges(creature: Member) -> Deeds:
    for counter in counters.to_recharge(creature):
        yield counters.Recharge(creature.id, counter.id, dice.roll("1d6"))


class _Cup:
    """Rolls amounts, and lists those for which dice were `thrown`."""

    def __init__(self) -> None:
        self.thrown: list[Thrown] = []

    def parts(self, formulas: tuple[Formula, ...]) -> tuple[Part, ...]:
        return tuple(Part(self._roll(each.text), each.type) for each in formulas)

    def hit(self, targets: Ids, blow: Blow, halved: Ids = (), *, critical: bool = False) -> Hit:
        """Where the item leaves a figure open, as in `1d8+mod`, the amounts are left to the GM."""
        formulas = [Formula(dice.doubled(f.text), f.type) if critical else f for f in blow.formulas]
        known = not any("?" in each.text or "mod" in each.text for each in formulas)
        return Hit(targets, self.parts(tuple(formulas)) if known else (), halved, critical)

    def _roll(self, text: str) -> int:
        total = dice.roll(text)
        if not text.strip().isdigit():
            self.thrown.append(Thrown(text.strip(), total))
        return total


def _d20(advantage: bool, disadvantage: bool) -> tuple[tuple[D20, ...], int]:
    """The dice, and the one that counts."""
    faces = tuple(dice.roll("1d20") for _ in range(1 if advantage == disadvantage else 2))
    return faces, (min if disadvantage else max)(faces)


def _attack(blow: Blow, target: Member, edge: Edge | None) -> Check:
    against = blow.bearing_on(target.id)
    if edge:
        faces, face = _d20(edge == "advantage", edge == "disadvantage")
    else:
        faces, face = _d20(against.advantage, against.disadvantage)
    total, armour = face + (blow.item.to_hit or 0), (target.ac or 0) + against.bonus
    result: Result
    if face in (1, 20):
        result = "critical" if face == 20 else "miss"
    elif target.ac is None:
        result = "unjudged"
    else:
        result = "miss" if total < armour else "critical" if against.critical else "hit"
    return Check(target.id, result, faces, total, armour)


def _save(creature: Member, ability: Stat, dc: int, against: Against) -> Check:
    condition = together(creature.statuses)
    if ability in ("str", "dex") and condition.limp:
        return Check(creature.id, "cannot_save")
    nimble = ability == "dex"
    dodges = condition.evasive and not (condition.unable or condition.immobile)
    faces, face = _d20(nimble and dodges, nimble and condition.tangled)
    total = face + (creature.save(ability) or 0) + (against.bonus if nimble else 0)
    return Check(creature.id, "saved" if total >= dc else "failed", faces, total, dc)
