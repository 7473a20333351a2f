"""The `read` event: a file that the GM has dropped on the board. No other file is ever opened."""

import time
from typing import Annotated, Any

from msgspec import Meta

from .. import files
from ..errors import Cause, explain
from ..files import FileError
from ..library.members import imported
from ..protocol import Code, MalformedError
from ..protocol.replies import Reply
from ..protocol.validate import answer
from ..rules.record import Id, Record
from ..scenario import exports
from ..scenario.model import MAX_BYTES, Source
from ..words import Language
from .page import Fight
from .reopen import reopen

MAX_SECONDS = 5.0


class ReadRequest(Record):
    protocol: int
    id: Id
    name: Annotated[str, Meta(max_length=1000)]
    data: bytes
    language: Language = "en"


class ScenarioReply(Reply, tag="scenario"):
    """`scenario` is the file in normal form, and `fight` is as it ends. `problems` are steps left out."""

    scenario: dict[str, Any]
    fight: Fight
    problems: list[str]


class ActorsReply(Reply, tag="actors"):
    """Scenario creatures without `id` and `zone`. `problems` say what in the file could not be read."""

    actors: list[dict[str, Any]]
    problems: list[str]


def respond(request: object) -> Reply:
    return answer(request, ReadRequest, _reply_to)


def _reply_to(request: ReadRequest) -> Reply:
    deadline = time.monotonic() + MAX_SECONDS
    try:
        documents = [*files.documents(request.name, request.data, keep_going=True, limit=MAX_BYTES)]
        if any(map(exports.is_export, documents)):
            actors, problems = imported(request.name, documents, request.language)
            told = [explain(problem.message, request.language) for problem in problems]
            return ActorsReply(request.id, actors, told)
        if broken := next((document.error for document in documents if document.error), None):
            raise broken
        if len(documents) > 1:
            raise FileError(request.name, Cause("line", number=documents[1].line), Cause("one_scenario"))
        return _play(request, Source(request.name, documents[0]), deadline)
    except FileError as error:
        raise _malformed("invalid", error, request.language) from None


def _malformed(code: Code, error: FileError, language: Language) -> MalformedError:
    return MalformedError(code, explain(error.place, language), explain(error.message, language))


def _play(request: ReadRequest, source: Source, deadline: float) -> ScenarioReply:
    def tick() -> None:
        if time.monotonic() > deadline:
            cause = Cause("too_slow", seconds=MAX_SECONDS)
            raise _malformed("limit", FileError(source.name, "", cause), request.language)

    scenario, position, passed_over = reopen(source, request.language, tick)
    problems = [explain(cause, request.language) for cause in passed_over]
    return ScenarioReply(request.id, scenario.plain(), Fight.of(position), problems)
