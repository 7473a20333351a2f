"""Bringing a state of format 1 or 2 up to the present one, with its undo and its earlier rounds.

Those formats kept only what each event overwrote. Applying that to a snapshot gives the one before it, and
the two make a step.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count, pairwise

import msgspec
from msgspec.structs import replace

from ...rules import archive, snapshots
from ...rules.facts import Creature
from ...rules.marks import Lasts, Moment
from ...rules.state import (
    Adjustment,
    Carried,
    CreatureState,
    Crossing,
    Departure,
    Hindrance,
    Label,
    Lasting,
    PutAway,
    Reaction,
    Snapshot,
    State,
    StatusCause,
    Step,
    Timeline,
)
from . import formats as old


class DamagedError(ValueError):
    pass


def upgraded(saved: old.Saved, creatures: Sequence[Creature]) -> State:
    return _Upgrade(saved, creatures).state()


def _change(snapshot: Snapshot, creature: str, **fields: object) -> None:
    if creature in snapshot.creatures:
        snapshot.creatures[creature] = replace(snapshot.creatures[creature], **fields)


def _of_round(spent: old.Spent) -> dict[str, object]:
    return {"moves": spent.moves, "dashes": spent.dashes}


def _of_turn(spent: old.Spent) -> dict[str, object]:
    strikes = (spent.strike, *spent.or_strike) if spent.strike else ()
    return {
        "teleport": spent.teleport,
        "strikes": strikes,
        "ready": spent.ready,
        "stopped": spent.stopped,
        "disengaged": spent.disengaged,
    }


def _set_hindrances(snapshot: Snapshot, hindrances: Iterable[old.Hindrance]) -> None:
    held: dict[str, list[Hindrance]] = {}
    for each in hindrances:
        held.setdefault(each.creature, []).append(Hindrance(each.change, until=Moment(each.until + 1)))
    for creature in snapshot.creatures:
        _change(snapshot, creature, hindrances=tuple(held.get(creature, ())))


def _set_exposed(snapshot: Snapshot, exposed: old.Exposed) -> None:
    effects: dict[str, list[str]] = {}
    for effect, creature in exposed:
        effects.setdefault(creature, []).append(effect)
    for creature in snapshot.creatures:
        _change(snapshot, creature, exposed=tuple(effects.get(creature, ())))


def _set_carried(snapshot: Snapshot, creature: str, carried: Carried | None) -> None:
    held = (StatusCause("grappled", carried.by, held=True),) if carried and carried.how == "grapple" else ()
    _change(snapshot, creature, carried=carried, causes=held)


class _Upgrade:
    def __init__(self, saved: old.Saved, creatures: Sequence[Creature]) -> None:
        self.format, self.old = saved.format, saved.battle
        self.table = {creature.id: creature for creature in creatures}
        rolled = sorted(
            (c for c in creatures if not c.bystander),
            key=lambda c: (c.initiative is None, -(c.initiative or 0)),
        )
        self.places: dict[str | None, int] = {c.id: place for place, c in enumerate(rolled)}
        self.serials = count(1)
        self.concentration: dict[str, int] = {}
        self.line = old.Timeline()
        with suppress(msgspec.DecodeError):
            self.line = msgspec.json.decode(self.old.timeline, type=old.Timeline)
        self.rounds = dict(sorted(self.line.rounds.items()))
        if self.old.past and self.old.round:
            self.rounds[self.old.round - 1] = self.old.past
        for earlier, round_ in pairwise(self.rounds):
            if self.rounds[round_].as_before:
                self.rounds[round_] = replace(
                    self.rounds[round_], adjustments=self.rounds[earlier].adjustments
                )

    def state(self) -> State:
        was, now, records = self.old, self._present(), self._records()
        for departure in self._departures(records):
            self._depart(now, departure)
        line = Timeline(
            [*self._put_away(now)], [*self._new_rounds(now), *self._expiries(now), *self._reactions(now)]
        )
        undo = archive.encoded(self._steps(now, records))
        for creature, number in self.concentration.items():
            _change(now, creature, concentration=number)
        state = State(now, was.round, was.turn, serial=next(self.serials), exits=was.exits, played=was.round)
        state.bases = {zone: base for record in records for zone, base in record.bases.items()}
        state.reached, state.undo = was.reached and Moment(*was.reached), undo
        state.timeline = msgspec.Raw(msgspec.json.encode(line))
        return state

    # The present

    def _present(self) -> Snapshot:
        was = self.old
        now = Snapshot({c: CreatureState(spot, next(self.serials)) for c, spot in was.spots.items()})
        members = [member for melee in was.melees for member in melee]
        if len(set(members)) < len(members) or not was.spots.keys() >= set(members):
            raise DamagedError("a creature is in two melees, or in a melee and no zone")
        now.lasting, now.acting = self._effects(was.lasting), was.acting
        for melee in was.melees:
            self._link(now, melee, next(self.serials))
        for creature in was.spots:
            facts, spent = self.table.get(creature), was.spent.get(creature, old.Spent())
            token = getattr(facts, "token", None)
            _change(
                now,
                creature,
                statuses=facts.statuses if facts else (),
                elevation=token.elevation if token else 0,
            )
            _change(
                now, creature, **_of_round(spent), **_of_turn(spent), adjustment=was.adjustments.get(creature)
            )
            _change(now, creature, aloft=creature in was.aloft, holder_sought=creature in was.grappled)
            _change(now, creature, reactions=(self._reaction(creature),) if spent.reacted else ())
            _set_carried(now, creature, was.carried.get(creature))
        _set_hindrances(now, was.hindrances)
        _set_exposed(now, was.exposed)
        return now

    def _effects(self, effects: old.Effects) -> dict[str, Lasting]:
        found = {each.id: each for each in map(self._effect, effects, count())}
        if len(found) < len(effects):
            raise DamagedError("two lasting effects have one id")
        return found

    def _effect(self, fields: old.Effect, rank: int) -> Lasting:
        until = (
            None if fields.get("until") is None else [fields["until"], self.old.turn and fields.get("owner")]
        )
        effect = msgspec.convert(fields | {"until": until, "rank": rank}, Lasting)
        if not effect.concentration or effect.bond:
            return effect
        return replace(effect, sustained_by=self.concentration.setdefault(effect.owner, next(self.serials)))

    def _reaction(self, creature: str) -> Reaction:
        """It lasts until the creature's next turn after the one in which it was spent."""
        has_acted = self.places.get(creature, len(self.places)) <= self.places.get(self.old.turn, -1)
        last_turn = max((self.old.round - (not has_acted), *self.line.reactions.get(creature, ())))
        return Reaction(until=Moment(max(last_turn + 1, 0), creature))

    @staticmethod
    def _link(snapshot: Snapshot, melee: Iterable[str], number: int) -> None:
        for member in melee:
            _change(snapshot, member, melee=number)

    def _departures(self, records: list[old.UndoRecord]) -> Iterable[old.Departure]:
        """Format 1 only marked the last move as attacked."""
        last = next((record for record in reversed(records) if record.spots), None)
        if self.format > 1 or not (last and last.attacked and last.movers):
            return (each for each in self.old.departures if each.before.round == self.old.round)
        mover = last.movers[0]
        before = replace(last, spent={mover: last.spent.get(mover, old.Spent())}, turn=self.old.turn)
        return [old.Departure(mover, tuple(c for c in last.spent if c != mover), before, fresh=True)]

    def _depart(self, now: Snapshot, each: old.Departure) -> None:
        movers = [c for c in each.before.movers if c in now.creatures]
        both = (Snapshot({c: s.creatures[c] for c in movers}) for s in (self._before(now, each.before), now))
        departure = Departure(each.attackers, snapshots.difference(*both), each.offered)
        _change(
            now,
            each.mover,
            departure=departure,
            under_attack=each.fresh and each.before.turn == self.old.turn,
        )

    # Undo

    def _records(self) -> list[old.UndoRecord]:
        """Oldest first. A damaged one cannot be undone, nor can any before it."""
        records = []
        with suppress(msgspec.DecodeError, DamagedError):
            for encoded in reversed(self.old.history):
                record = msgspec.json.decode(encoded, type=old.UndoRecord)
                self._effects(record.lasting or ())
                records.append(record)
        return records[::-1]

    def _steps(self, now: Snapshot, records: list[old.UndoRecord]) -> list[Step]:
        steps, after, round_ = [], snapshots.copied(now), self.old.round
        for record in reversed(records):
            if record.round != round_:
                round_, after = record.round, snapshots.cleared(after, Lasts.TURN, Lasts.ROUND)
                for creature, spent in self.rounds.get(round_, old.PastRound()).spent.items():
                    _change(after, creature, **_of_round(spent))
            before = self._before(after, record)
            turn = record.turn or (self.old.turn if round_ == self.old.round else None)
            label = Label("", "drop" if record.movers else "earlier", record.movers[:1], "")
            steps.append(
                Step(label, Moment(round_, turn), record.movers, snapshots.difference(before, after))
            )
            after = before
        return steps[::-1]

    def _before(self, after: Snapshot, record: old.UndoRecord) -> Snapshot:
        before = snapshots.copied(after)
        self._restore_melees(before, record)
        for creature, spot in record.spots.items():
            _change(before, creature, spot=spot, departure=None, under_attack=False)
        for creature, spent in record.spent.items():
            _change(before, creature, **_of_round(spent), **_of_turn(spent))
            if not spent.reacted:
                _change(before, creature, reactions=())
        stood = [(mover, "prone", True) for mover in record.movers[:1] if record.stood]
        for creature, status, had in (*record.statuses, *stood):
            if creature in before.creatures:
                others = tuple(each for each in before.creatures[creature].statuses if each != status)
                _change(before, creature, statuses=(*others, status) if had else others)
        for creature, aloft in record.aloft.items():
            _change(before, creature, aloft=aloft)
        for creature, elevation in record.elevations.items():
            _change(before, creature, elevation=elevation)
        for creature, carried in record.carried.items():
            _set_carried(before, creature, carried)
        if record.hindrances is not None:
            _set_hindrances(before, record.hindrances)
        if record.exposed is not None:
            _set_exposed(before, record.exposed)
        if record.lasting is not None:
            self._restore_effects(before, after, record)
        for id, patch in before.lasting.items():  # It holds whole melees.
            held = {before.creatures[c].melee for c in patch.holds if c in before.creatures}
            before.lasting[id] = replace(
                patch, holds=tuple(sorted(c for c, each in before.creatures.items() if each.melee in held))
            )
        return before

    def _restore_melees(self, before: Snapshot, record: old.UndoRecord) -> None:
        """A melee that is still there keeps its number."""
        numbers = {c: each.melee for c, each in before.creatures.items()}
        for creature in record.alone:
            _change(before, creature, melee=next(self.serials))
        taken = set[int]()
        for melee in record.melees:
            stayed = (numbers[c] for c in melee if c in numbers and c not in record.movers)
            taken.add(number := next((each for each in stayed if each not in taken), next(self.serials)))
            self._link(before, melee, number)

    def _restore_effects(self, before: Snapshot, after: Snapshot, record: old.UndoRecord) -> None:
        """An effect that the event made and that has ended since is added to `after`, to be seen as made."""
        were = self._effects(record.lasting or ())
        if self.format == 1:
            before.lasting = were
            return
        for rank, each in enumerate(self.old.expired):
            if (effect := self._effect(each.effect, rank)).id in record.made:
                after.lasting.setdefault(effect.id, effect)
        before.lasting = {id: e for id, e in after.lasting.items() if id not in record.made}
        before.lasting |= {id: e for id, e in were.items() if id in record.ended or id in before.lasting}

    # The other turns and rounds

    def _put_away(self, now: Snapshot) -> Iterator[PutAway]:
        blank = Snapshot(dict.fromkeys(now.creatures, CreatureState()))
        for round_, past in self.rounds.items():
            left = replace(snapshots.copied(blank), left_in=past.turn, tied=past.tied)
            for creature, spent in past.spent.items():
                _change(left, creature, **_of_round(spent))
            for creature, points in past.due.items():
                _change(left, creature, due=points)
            yield PutAway(Lasts.ROUND, round_, None, snapshots.difference(left, blank))
        for turn in self.line.turns:
            left = replace(snapshots.copied(blank), acting=turn.acting)
            for creature, spent in turn.spent.items():
                _change(left, creature, **_of_turn(spent))
            _set_exposed(left, turn.exposed)
            yield PutAway(Lasts.TURN, turn.round, turn.turn, snapshots.difference(left, blank))

    def _new_rounds(self, now: Snapshot) -> Iterator[Crossing]:
        """The adjustments that took hold as each round began, and the hindrances that ended then."""
        present = old.PastRound(adjustments=self.old.adjustments)
        for (round_, left), (next_round, entered) in pairwise(
            sorted((self.rounds | {self.old.round: present}).items())
        ):
            before, after = (self._adjusted(now, each.adjustments) for each in (left, entered))
            _set_hindrances(before, left.hindrances)
            passed = next_round <= self.old.round
            change = snapshots.difference(before, after) if passed else snapshots.difference(after, before)
            yield Crossing(Moment(round_ + 1 if passed else next_round), passed, change)

    @staticmethod
    def _adjusted(now: Snapshot, adjustments: Mapping[str, Adjustment]) -> Snapshot:
        return Snapshot({c: CreatureState(adjustment=adjustments.get(c)) for c in now.creatures})

    def _expiries(self, now: Snapshot) -> Iterator[Crossing]:
        for each in self.old.expired:
            before, effect = snapshots.copied(now), self._effect(each.effect, len(each.after))
            after = replace(now, lasting={id: e for id, e in now.lasting.items() if id != effect.id})
            before.lasting = {
                id: replace(e, base=effect.id) if id in each.above else e for id, e in after.lasting.items()
            }
            before.lasting[effect.id] = effect
            for creature in (c for c in each.inside if c in now.creatures):
                if (spot := now.creatures[creature].spot).zone == effect.base:
                    _change(before, creature, spot=replace(spot, zone=effect.id))
            yield Crossing(Moment(each.round, each.turn), True, snapshots.difference(before, after))

    def _reactions(self, now: Snapshot) -> Iterator[Crossing]:
        """Those that have come back."""
        for creature, dates in self.line.reactions.items():
            for moment in (Moment(max(date + 1, 0), creature) for date in dates[-2:]):
                if (
                    creature in now.creatures
                    and Reaction(until=moment) not in now.creatures[creature].reactions
                ):
                    before = Snapshot({creature: CreatureState(reactions=(Reaction(until=moment),))})
                    yield Crossing(
                        moment, True, snapshots.difference(before, Snapshot({creature: CreatureState()}))
                    )
