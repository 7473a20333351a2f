"""The battle's state as the one string that clients store and never open."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b

import msgspec

from ..rules.effects import is_sound
from ..rules.events import Event, FollowUp
from ..rules.facts import Creature
from ..rules.record import MAX_CARRIED
from ..rules.state import Snapshot, State, carriers
from . import MalformedError, older

FORMAT = 3
"""`older` brings formats 1 and 2 up to it."""

REMEMBERED_IDS = 64

_DIGEST_BYTES = 6


class Saved(msgspec.Struct, forbid_unknown_fields=True):
    """`map` is the drawn zones' fingerprint.

    `seen` has a word for each of the latest events: the digests of what it offered, then that of its id.
    """

    format: int
    battle: State
    seen: str = ""
    map: int = 0

    def has_seen(self, event_id: str) -> bool:
        return f"{_digest(event_id)} " in self.seen

    def remember(self, event_id: str, offers: Iterable[FollowUp]) -> None:
        word = "".join(digest for offer in offers if offer.sender == "offered" for digest in _digests(offer))
        kept = self.seen.partition(" ")[2] if self.seen.count(" ") >= REMEMBERED_IDS else self.seen
        self.seen = f"{kept}{word}{_digest(event_id)} "

    def was_offered(self, event: Event) -> bool:
        return all(digest in self.seen for digest in _digests(event))


class _Header(msgspec.Struct):
    format: int


_decoder = msgspec.json.Decoder(Saved)


@lru_cache(maxsize=1)  # An id is looked for, then remembered.
def _digest(text: str) -> str:
    return b64encode(blake2b(text.encode(errors="replace"), digest_size=_DIGEST_BYTES).digest()).decode()


def _digests(event: Event) -> list[str]:
    """One for each target, since an offer is narrowed to those who were hit."""
    return [_digest(repr((target, *event.terms()))) for target in getattr(event, "targets", ())]


def load(text: str | None, creatures: Sequence[Creature] = ()) -> Saved:
    """An older format needs the table's `creatures`, to tell whose turn has come."""
    if text is None:
        return Saved(FORMAT, State())
    try:
        saved = _decoded(text, creatures)
    except (msgspec.MsgspecError, UnicodeError, RecursionError, older.DamagedError) as error:
        raise _damaged(str(error)) from None
    for violation in violations(saved.battle.now):
        raise _damaged(violation)
    return saved


def _decoded(text: str, creatures: Sequence[Creature]) -> Saved:
    try:
        if (saved := _decoder.decode(text)).format == FORMAT:
            return saved
    except msgspec.ValidationError:
        if msgspec.json.decode(text, type=_Header).format == FORMAT:
            raise
    _check_format(msgspec.json.decode(text, type=_Header).format)
    old = msgspec.json.decode(text, type=older.Saved)
    return Saved(FORMAT, older.upgraded(old, creatures), old.seen, old.map)


def violations(snapshot: Snapshot) -> Iterator[str]:
    """Each way in which the state is broken, whatever the table says."""
    for id, effect in snapshot.lasting.items():
        if id != effect.id or not is_sound(effect):
            yield f"the lasting effect {id!r} is nowhere"
    carried = {creature: each.carried for creature, each in snapshot.creatures.items() if each.carried}
    if len(carried) > MAX_CARRIED:
        yield f"more than {MAX_CARRIED} are carried"
    for creature in carried:
        if creature in carriers(carried, creature):
            yield f"{creature!r} carries itself"


def dump(saved: Saved) -> str:
    return msgspec.json.encode(saved).decode()


def _check_format(found: int) -> None:
    if found > FORMAT:
        message = f"The state has format {found}, and this service reads up to {FORMAT}: update the service."
        raise MalformedError("state_newer", "$.state", message)
    if found < 1:
        raise _damaged(f"there is no format {found}")


def _damaged(cause: str) -> MalformedError:
    message = f"The state is damaged ({cause[:200]}). Keep it aside, and send null to rebuild from the table."
    return MalformedError("state_damaged", "$.state", message)
