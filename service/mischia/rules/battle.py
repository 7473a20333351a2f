"""The state and the table's facts, joined for the length of one event."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple, Self

from .conditions import Condition, together
from .events import Event
from .facts import PARTY, Creature, Options, Zone
from .layout import Layout
from .outcomes import Note, RefusalError
from .state import Snapshot, State
from .working import WorkingState

_NO_TOKENS = Layout()


class Player(NamedTuple):
    """A player who is acting. `owns` is None if the host has not said which creatures are theirs."""

    actor: str | None
    owns: Collection[str] | None = None


class Battle(WorkingState):
    """What every rule works on.

    `moved` collects the creatures that the event itself displaces. `player` is None when the GM acts; a
    player can neither name nor be offered a creature that is not `known`. `request` is the id that a step is
    recorded under, or None if nothing is to be recorded. `tied` is the order of equal initiatives, where a
    round that is taken up again had its own. `setting_out` has the attackers of each mover that the event
    provokes, and how that mover stood before it. `after_crossing` lets the canvas lower the token of one whom
    the passing of time has brought down.
    """

    def __init__(
        self, state: State, creatures: Sequence[Creature], zones: Sequence[Zone], options: Options
    ) -> None:
        super().__init__(state, creatures, zones)
        self.options = options
        self._doubtful = [c for c in self.notable if c.hidden or c.bystander]
        self.turn: str | None = None
        self.tied: tuple[str, ...] = ()
        self.player: Player | None = None
        self.was_offered: Callable[[Event], bool] = lambda _: False
        self.layout = _NO_TOKENS
        self.request: str | None = None
        self.forced = options.refusals == "warn"
        self.moved: list[str] = []
        self.after_crossing: Callable[[], None] = lambda: None
        self.setting_out: dict[str, tuple[tuple[str, ...], Snapshot]] = {}

    def fork(self) -> Self:
        other = super().fork()
        other.request, other.moved, other.setting_out = None, [], {}
        return other

    # Who may know of whom (R4, R32)

    def known(self, creature: str) -> bool:
        """Whether the creature is in the fight, as far as whoever is acting may know."""
        found, player = self.creatures.get(creature), self.player
        if found is None or player is None or player.actor == creature:
            return found is not None
        if found.hidden or not found.bystander or creature in (player.owns or ()):
            return not found.hidden
        if player.actor not in self.creatures:
            return creature not in self.secrets()
        screened = self.field.screened(self.zone_of(player.actor), self.zone_of(creature))
        return not screened and player.actor not in found.unseen_by

    def secrets(self) -> set[str]:
        """The creatures that nothing read by all the players may name, count or imply.

        They are the hidden, and the bystanders that are out of the sight of any player's creature.
        """
        if not self._doubtful:
            return set()
        doubtful = [c for c in self._doubtful if c.id in self.creatures]
        watching = self._players_zones() if self.field.has_screens else ()
        return {
            c.id
            for c in doubtful
            if c.hidden or c.unseen_by or any(self.field.screened(z, self.zone_of(c.id)) for z in watching)
        }

    def _players_zones(self) -> set[str]:
        actor = self.player and self.player.actor
        return {
            self.zone_of(c.id)
            for c in self.creatures.values()
            if c.id == actor or (c.side == PARTY and c.present and not (c.hidden or c.bystander))
        }

    @property
    def knows_zones(self) -> bool:
        """Whether zones may be named to whoever is acting."""
        return not self.player or self.options.player_zones == "shown"

    # Looking things up

    def creature(self, creature: str) -> Creature:
        if not self.known(creature):
            raise RefusalError(Note("unknown_creature"), Note("try_living"))
        return self.creatures[creature]

    def target(self, creature: str) -> Creature:
        """A creature that can be a target (R3)."""
        found = self.creature(creature)
        if not found.present:
            raise RefusalError(Note("not_a_target", others=(creature,)), Note("try_living"))
        return found

    def require_company(self, creatures: Sequence[str]) -> None:
        """Refuse unless they all may share a melee."""
        company = set(self.company(creatures))
        for creature in creatures:
            if creature not in company:
                raise RefusalError(Note("not_a_target", others=(creature,)), Note("try_living"))

    def zone(self, zone: str) -> str:
        if zone not in self.field:
            raise RefusalError(Note("unknown_zone"), Note("try_zones", zones=tuple(self.field)))
        return zone

    def vantage(self, creature: str) -> str | None:
        """The zone that it aims from. A lair has none, and is everywhere (R30)."""
        return None if "lair" in self.creatures[creature].traits else self.zone_of(creature)

    def is_near(self, zone: str, creature: str) -> bool:
        """Whether it is in that zone, or in a melee that reaches into it (R39)."""
        return any(self.kept[member].spot.zone == zone for member in self.melee_of(creature))

    def enemies(self, one: str, other: str) -> bool:
        first, second = self.creatures[one], self.creatures[other]
        return first.side != second.side and not (first.neutral or second.neutral)

    def condition(self, creature: Creature) -> Condition:
        """What its statuses do to it, in this edition."""
        return together(creature.statuses, self.options.edition)

    # Who carries whom (R35)

    def with_load(self, creatures: Iterable[str], *, grappled: bool = True) -> list[str]:
        """These creatures, then all whom they carry, each after its carrier."""
        found = dict.fromkeys(creatures)
        if not self.carried:
            return [*found]
        carried = [(c, each.by) for c, each in self.carried.items() if grappled or each.how != "grapple"]
        while more := [creature for creature, by in carried if by in found and creature not in found]:
            found.update(dict.fromkeys(more))
        return list(found)

    def outsiders(self, creature: str) -> tuple[str, ...]:
        """Those in its melee whom it would leave behind."""
        if not self.carried:
            return self.others_with(creature)
        load = self.with_load((creature,))
        return tuple(other for other in self.melee_of(creature) if other not in load)

    def steed(self, creature: str) -> str:
        """Who makes its moves: its mount, or else itself."""
        while (carried := self.carried.get(creature)) and carried.how == "ride":
            creature = carried.by
        return creature

    def riders(self, mount: str) -> list[str]:
        """All whose moves it makes."""
        return [creature for creature in self.carried if self.steed(creature) == mount]

    def swallower(self, creature: str) -> str | None:
        carried = self.carried.get(creature)
        return carried.by if carried and carried.how == "swallow" else None

    def cut_off(self, one: str, other: str) -> bool:
        """Whether the one can do nothing to the other: another plane, a gullet or the ground parts them."""
        if one == other or not (self.away or self.carried or self.burrowing):
            return False
        if (one in self.burrowing) != (other in self.burrowing):
            return True
        within, around = self.swallower(one), self.swallower(other)
        return one in self.away or (bool(within or around) and within != other and around != one)

    # Changing things

    def note(self, note: Note) -> None:
        self.outcome.notes.append(note)

    def refuse(self, reason: Note, *hints: Note) -> None:
        """Refuse the event; but if it is forced, say what was overruled and return."""
        if not self.forced:
            raise RefusalError(reason, *hints, forceable=True)
        if reason not in self.outcome.overruled:
            self.outcome.overruled.append(reason)

    def require_wings(self, creatures: Sequence[str], target: str) -> bool:
        """Whether they can get up to one who is aloft, by flying or being carried; if not, refuse (R34)."""
        borne = {c for c in creatures if (each := self.carried.get(c)) and each.by in creatures}
        earthbound = [c for c in creatures if not (self.creatures[c].flies or c in self.aloft or c in borne)]
        if earthbound:
            self.refuse(Note("aloft_out_of_reach", earthbound[0], (target,)), Note("try_shooting"))
        return not earthbound

    def join(self, creatures: Sequence[str], target: str, zone: str | None = None) -> None:
        """Add creatures to the target's melee, at its height, or refuse. If forced, the melee comes down.

        They end in the target's zone, unless they are given another that the melee may reach into.
        """
        melee = (*self.melee_of(target), *creatures)
        self.require_company(melee)
        if self.burrowing and len({member in self.burrowing for member in melee}) > 1:
            raise RefusalError(Note("cut_off", creatures[0], (target,)), Note("try_surfacing"))
        if self.aloft:
            self.set_aloft(melee, target in self.aloft and self.require_wings(creatures, target))
        self.set_zone(creatures, zone or self.zone_of(target))
        self.add_to_melee(creatures, target)

    def close(self, unplaced: Collection[str], order: Sequence[str]) -> None:
        """Make the state ready to keep. The `unplaced` have no token to say where they are."""
        self.copy_facts()
        self.state.order = tuple(order) if self.turn else ()
        self.state.exits = self.field.exits({*map(self.zone_of, unplaced)}) if unplaced else {}
