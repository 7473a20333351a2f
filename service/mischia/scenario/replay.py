"""One raw `resolve` request, such as the module's "copy last request" gives, sent again and told in words."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import asdict

from ..files import FileError
from ..protocol.replies import Done, Malformed, Question, Writes
from ..protocol.requests import Request
from .account import INDENT, Account
from .expectations import written
from .model import Source
from .playback import AnyReply, PlainResolve


def is_request(value: Any) -> bool:
    return isinstance(value, dict) and "protocol" in value


def replay(source: Source, resolve: PlainResolve, account: Account) -> Iterator[str]:
    """Raises FileError if the request is malformed."""
    reply: AnyReply = msgspec.convert(resolve(source.document.value), AnyReply)
    if isinstance(reply, Malformed):
        raise FileError(source.name, reply.path, reply.message)
    try:
        request = msgspec.convert(source.document.value, Request)
    except msgspec.ValidationError as error:  # The service is newer than this command.
        raise FileError(source.name, "", str(error)) from None
    account.creatures = {creature.id: creature.name for creature in request.table.creatures}
    account.zones |= {zone.id: zone.name for zone in request.table.zones if zone.name}
    given = msgspec.to_builtins(request.event)
    fields = {key: value for key, value in asdict(request.event).items() if key in given}
    if summary := fields.pop("dnd5e", None):
        fields["item"] = summary.name or summary.identifier
    yield f"{'*':>5}  {account.headline(given['type'], fields)}"
    lines = _question(reply, account) if isinstance(reply, Question) else account.reply(reply)
    yield from (INDENT + line for line in lines)
    if isinstance(reply, Done):
        yield from (INDENT + line for line in _writes(reply.writes, account))
        if reply.repeated:
            yield f"{INDENT}The state has already seen this id, so nothing changes."


def _question(question: Question, account: Account) -> Iterator[str]:
    yield from map(account.say, (*question.gm.why, question.gm.prompt))
    for choice in question.gm.choices:
        yield f"- {choice.id}: {account.names(choice.creatures)}".removesuffix(": ")
    yield f"To answer, set answers.{question.gm.asks} in the request."


def _writes(writes: Writes, account: Account) -> Iterator[str]:
    for position in writes.positions:
        yield f"Write: {account.names([position.creature])} at {written(position.at)}"
    for height in writes.heights:
        where = "aloft" if height.aloft else "on the ground"
        yield f"Write: {account.names([height.creature])} is {where}, elevation {written(height.elevation)}"
    for each in writes.initiatives:
        yield f"Write: {account.names([each.creature])} initiative {written(each.initiative)}"
    for status in writes.statuses:
        yield f"Write: {account.names([status.creature])} is {'not ' * (not status.active)}{status.status}"
