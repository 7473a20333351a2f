"""What every command has in common: who asks, in which transaction, and the kinds of reply."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from ..errors import Text, explain
from ..protocol import MalformedError
from ..protocol.replies import Reply
from ..rules.record import Record
from ..words import Language
from .documents import Campaign
from .store import Store


class Ok(Reply, tag="ok"):
    """It is done, and on the disk. `told` and `problems` are sentences for the GM."""

    told: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()


class Found(Reply, tag="found"):
    """The answer to a command that changes nothing."""

    value: Any


class Trouble(Reply, tag="trouble"):
    """The store cannot be used, and nothing has changed."""

    message: str


class Gone(Reply, tag="gone"):
    """There is no such campaign, or the players' link no longer opens it."""


class EndedError(Exception):
    """The command ends here, with this reply, and changes nothing."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


@dataclass(frozen=True)
class Desk:
    """One request. `campaign` says how its campaign is found, and `addresses` where phones reach us."""

    store: Store
    campaign: tuple[Literal["id", "invite"], str]
    request: str
    language: Language = "en"
    addresses: tuple[str, ...] = ()

    @contextmanager
    def reading(self) -> Iterator[Campaign]:
        with self.store.transaction(writes=False) as db:
            yield _there(Campaign.find(db, *self.campaign))

    @contextmanager
    def changing(self) -> Iterator[Campaign]:
        """A request that is sent again changes nothing more."""
        with self.store.transaction(writes=True) as db:
            campaign = _there(Campaign.find(db, *self.campaign))
            if campaign.has_done(self.request):
                raise EndedError(Ok(None))
            yield campaign
            campaign.finish(self.request)

    def invalid(self, cause: Text, path: str = "$") -> MalformedError:
        return MalformedError("invalid", path, explain(cause, self.language))


def _there(campaign: Campaign | None) -> Campaign:
    if campaign is None:
        raise EndedError(Gone(None))
    return campaign


class Command(Record, tag_field="type"):
    """One of the GM's. A new one needs only its class, in a module that `gm.py` imports."""

    # It may take seconds, so it runs in a worker process.
    heavy: ClassVar[bool] = False

    def run(self, desk: Desk) -> Reply | None:
        """None stands for a plain `Ok`."""
        raise NotImplementedError
