"""The `campaign` event: every command of the GM's page."""

import operator
from functools import reduce
from typing import TYPE_CHECKING

from ..protocol.replies import Reply
from ..rules.record import Id, Name, Record
from ..words import Language
from . import campaigns, opening, playing, preparing, seats, takeover
from .desk import Command, Desk
from .store import Store

_MODULES = (campaigns, opening, playing, preparing, seats, takeover)
"""Those that define commands."""

HEAVY = {kind.__struct_config__.tag for kind in Command.__subclasses__() if kind.heavy}

if TYPE_CHECKING:
    AnyCommand = Command
else:
    AnyCommand = reduce(operator.or_, Command.__subclasses__())


class GmRequest(Record):
    protocol: int
    id: Id
    command: AnyCommand
    campaign: Name = ""
    language: Language = "en"


def run(store: Store, addresses: tuple[str, ...], request: GmRequest) -> Reply | None:
    return request.command.run(Desk(store, ("id", request.campaign), request.id, request.language, addresses))
