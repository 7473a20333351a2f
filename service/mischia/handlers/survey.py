"""Which zones touch and which are screened, from request to reply."""

from ..canvas.adjacency import touching
from ..canvas.corrections import enclosure
from ..canvas.effort import TooIntricateError
from ..canvas.sightlines import screened
from ..canvas.stairs import climbing
from ..protocol import MalformedError, replies
from ..protocol.requests import Links, SurveyRequest
from ..protocol.validate import answer, check_zones
from ..rules.facts import OUTSIDE


def respond(request: object) -> replies.Reply:
    return answer(request, SurveyRequest, _reply_to)


def _reply_to(request: SurveyRequest) -> replies.Survey:
    ids = check_zones(request.zones, "$.zones") | {OUTSIDE}
    check_zones(request.stairs, "$.stairs")
    added, cut = _links(request.added, ids, "$.added"), _links(request.cut, ids, "$.cut")
    ground = request.zones, request.walls, request.bounds, request.grid
    try:
        found = touching(*ground) | climbing(request.zones, request.stairs)
    except TooIntricateError:
        message = "The map is too intricate to survey: use simpler zones, fewer overlaps or fewer walls."
        raise MalformedError("limit", "$.zones", message) from None
    links = sorted((found | added) - cut)
    try:
        screens = screened(*ground)
    except TooIntricateError:
        return replies.Survey(request.id, links, None)
    return replies.Survey(request.id, links, sorted(screens), *enclosure(screens))


def _links(links: Links, ids: set[str], path: str) -> set[tuple[str, str]]:
    for index, link in enumerate(links):
        for zone in link:
            if zone not in ids:
                raise MalformedError("invalid", f"{path}[{index}]", f"There is no zone {zone!r}.")
    return {(min(link), max(link)) for link in links if link[0] != link[1]}
