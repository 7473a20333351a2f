"""All that a player's browser is told of a fight.

Each record here is built from a list of what may be shown. A new field of a creature or of the log reaches
no player until it is added to one.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec.structs import replace

from ..handlers.resolve import respond
from ..handlers.secrecy import Screen
from ..host import health
from ..host.clicks import done
from ..host.fight import Fight, Position
from ..host.health import Health
from ..host.members import Correction, Member
from ..protocol.replies import Done, Question, Refused, Reply, View
from ..rules.facts import PARTY
from ..rules.outcomes import Note
from ..rules.record import Record
from .kept import KeptFight
from .naming import parts

_WORDS = frozenset(
    {"name", "names", "portrait", "side", "code", "type", "kind", "asks", "how", "look", "mode", "spend"}
    | {"status", "statuses", "traits", "values", "item"}
)
"""Keys under which no creature's id ever stands."""


class Face(Record):
    id: str
    name: str
    side: str
    neutral: bool
    portrait: str
    statuses: tuple[str, ...]
    initiative: float | None
    corrections: tuple[Correction, ...]
    traits: tuple[str, ...]
    health: Health


class Told(Record):
    """A line of the log. `actor` used the `item`. `key` only tells two alike apart."""

    key: str
    notes: list[Note]
    actor: str | None = None
    item: str | None = None


class Scene(Record):
    view: View
    creatures: list[Face]
    log: list[Told]


def look(kept: KeptFight) -> Done:
    """The views of the fight as it stands. One click asks for them several times, so the latest are kept."""
    return _look(msgspec.json.encode(replace(kept.position, log=())))


@lru_cache(maxsize=2)
def _look(position: bytes) -> Done:
    return done(Fight(msgspec.json.decode(position, type=Position), respond).look())


class Audience:
    """The players, as they watch one fight.

    An id such as `wolf-3` or `mimic` would say too much, so they know all but the party by an alias.
    """

    def __init__(self, kept: KeptFight) -> None:
        self._kept, self._table = kept, kept.position.table
        self.view = view = look(kept).players.view
        named = {*view.order}.union(*view.melees, *(zone.creatures for zone in view.zones))
        self.seen = {id: each for id, each in self._table.creatures.items() if id in named}
        self._aliases = {id: self._digest(id) for id, c in self._table.creatures.items() if c.side != PARTY}

    def masked(self, value: object) -> Any:
        """As plain data, with aliases for ids."""
        return _swapped(msgspec.to_builtins(value), self._aliases)

    def unmasked(self, value: object) -> Any:
        """What a player has sent, with ids for aliases. A true id stands for nobody."""
        ids = {alias: id for id, alias in self._aliases.items() if id in self.seen}
        return _swapped(value, dict.fromkeys(self._aliases, "?") | ids)

    def scene(self) -> Any:
        view = replace(self.view, turn=self.view.turn or self._last_seen_to_act())
        names = self._names()
        return self.masked(
            Scene(view, [self._face(c, names[id]) for id, c in self.seen.items()], [*self._log()])
        )

    def reply(self, reply: Reply) -> Any:
        """The players' part of a reply of the rules."""
        match reply:
            case Done(players=report):
                exposures = [replace(each, effect="") for each in report.exposures]
                shown = msgspec.to_builtins(replace(report, exposures=exposures)) | {"view": None}
                return self.masked({"kind": "done", "players": shown})
            case Question():
                return self.masked({"kind": "question", "players": reply.players})
            case Refused():
                return self.masked({"kind": "refused", "players": reply.players})
        return self.masked(reply)

    def _face(self, creature: Member, name: str) -> Face:
        master = self._table.creatures.get(creature.summoner or "", creature)
        return Face(
            creature.id,
            name,
            master.side,
            master.neutral,
            creature.portrait,
            creature.statuses,
            creature.initiative,
            tuple(each for each in creature.corrections if each.round > self._table.round),
            ("lair",) if "lair" in creature.traits else (),
            health.known(creature) if creature.side == PARTY else Health(health.look(creature)),
        )

    def _names(self) -> dict[str, str]:
        return {id: known_as(self._kept, each) for id, each in self.seen.items()}

    def _log(self) -> Iterator[Told]:
        """Who is hidden, and whether zones are, may have changed since a line was written."""
        position = self._kept.position
        unseen = {*self._table.creatures, *position.gone} - self.seen.keys()
        screen = Screen(self.seen, unseen, self._table.options)
        for line in position.log:
            notes, key = screen.notes(line.players.notes), self._digest(line.step)
            if line.used is None and notes:
                yield Told(key, notes)
            elif line.used and line.used.seen and line.used.actor in self.seen:
                yield Told(key, notes, line.used.actor, line.used.item)

    def _last_seen_to_act(self) -> str | None:
        """In a secret creature's turn, the players' frame stays on that one, or else on the first."""
        table = self._table
        if table.turn is None:
            return None
        return table.first_of(
            id for id in (*reversed(table.before_turn()), *table.creatures) if id in self.seen
        )

    def _digest(self, secret: object) -> str:
        """Players never learn the fight's id, so they cannot work one out."""
        return blake2b(repr(secret).encode(), digest_size=6, key=self._kept.id.encode()).hexdigest()


def _swapped(value: Any, ids: Mapping[str, str]) -> Any:
    if isinstance(value, str):
        return ids.get(value, value)
    if isinstance(value, dict):
        return {key: each if key in _WORDS else _swapped(each, ids) for key, each in value.items()}
    return [_swapped(each, ids) for each in value] if isinstance(value, (list, tuple)) else value


def _may_have_secrets(kept: KeptFight) -> bool:
    return any(each.hidden or each.bystander for each in kept.position.table.creatures.values())


def is_secret_turn(kept: KeptFight) -> bool:
    return bool(kept.position.table.turn and _may_have_secrets(kept) and Audience(kept).view.turn is None)


def known_as(kept: KeptFight, creature: Member) -> str:
    if (number := kept.numbers.get(creature.id)) is None:
        return creature.called
    return f"{parts(creature.called)[0]} {number or ''}".strip()


def renumbered(kept: KeptFight) -> KeptFight:
    """Of Wolf 1 to 3, with one hidden, players know Wolf 1 and 2; with two hidden, just a Wolf (number 0).

    One that is revealed comes last, so that the others stay as the players know them.
    """
    if not (kept.numbers or _may_have_secrets(kept)):
        return kept
    seen, packs, numbers = Audience(kept).seen, defaultdict(list), dict[str, int]()
    for id, creature in kept.position.table.creatures.items():
        stem, own = parts(creature.called)
        packs[stem].append((id not in kept.numbers, kept.numbers.get(id), own or 0, id))
    for pack in packs.values():
        known = [id for *_, id in sorted(pack) if id in seen]
        if len(pack) > 1 and (len(known) < len(pack) or any(id in kept.numbers for id in known)):
            numbers |= {id: place * (len(known) > 1) for place, id in enumerate(known, 1)}
    return replace(kept, numbers=numbers)
