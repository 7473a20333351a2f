"""The GM's commands on the fight that is on the board."""

from typing import Annotated, Any

from msgspec import Meta

from ..handlers import advise
from ..protocol import PROTOCOL
from ..protocol.replies import Reply
from ..rules.ability import Ability
from ..rules.record import MAX_CREATURES, Id, Name
from . import fights, naming
from .desk import Command, Desk
from .documents import Campaign, Way
from .fights import Written
from .kept import HEROES, KeptFight
from .store import new_id


class Play(Command, tag="play"):
    """Play steps, all or none, as one thing to undo. It may also give the fight a `title`."""

    fight: Id
    steps: Annotated[list[Written], Meta(max_length=MAX_CREATURES)]
    title: Name | None = None

    def run(self, desk: Desk) -> None:
        with desk.changing() as campaign:
            play(desk, campaign, fights.opened(campaign, (desk, self.fight)), self.steps, self.title)


def play(
    desk: Desk, campaign: Campaign, kept: KeptFight, steps: list[Written], title: str | None = None
) -> None:
    click = fights.click_on(kept)
    for written in _completed(campaign, kept, steps):
        click.play(fights.parsed(desk, click, written))
    fights.record(desk, campaign, kept, click, title and title.strip())


def _completed(campaign: Campaign, kept: KeptFight, sent: list[Written]) -> list[Written]:
    """A form leaves ids and the numbering of names to us, and says only whether a creature is `kept`."""
    table, steps = kept.position.table, [{**step} for step in sent]
    named = [step for step in steps if isinstance(step.get("name"), str)]
    creatures = [step for step in named if step.get("do") == "add_creature" and "id" not in step]
    taken = [each.called for each in table.creatures.values()]
    if any(step.get("kept") for step in creatures):
        taken += [hero.name for hero in campaign.all(HEROES).values()]
    for step, name in zip(
        creatures, naming.numbered([step["name"] for step in creatures], taken), strict=True
    ):
        step["name"] = name
    zones = {id: zone.name for id, zone in table.zones.items()}
    for step in (step for step in named if step.get("do") in ("add_zone", "edit_zone")):
        if step["name"] != zones.pop(id := str(step.get("id") or new_id()), None):
            step["name"] = naming.free(step["name"], zones.values())
        zones[id] = step["name"]
    if new := [step for step in named if step.get("do") in ("add_creature", "add_zone") and "id" not in step]:
        used = (*table.names(), *kept.position.gone, *fights.click_on(kept).fight.rules.lasting)
        for step, id in zip(new, naming.ids_for((step["name"] for step in new), used), strict=True):
            step["id"] = id
    for step in (step for step in steps if "kept" in step):
        step["hero"] = new_id() if step.pop("kept") and not step.get("summoner") else None
    return steps


class Retrace(Command, tag="retrace"):
    way: Way

    def run(self, desk: Desk) -> None:
        with desk.changing() as campaign:
            campaign.retrace(self.way)


class Preview(Command, tag="preview"):
    step: Written

    def run(self, desk: Desk) -> Reply:
        with desk.reading() as campaign:
            click = fights.click_on(fights.opened(campaign))
        return click.preview(fights.parsed(desk, click, self.step))


class Advise(Command, tag="advise"):
    query: dict[str, Any]

    def run(self, desk: Desk) -> Reply:
        with desk.reading() as campaign:
            return advice(fights.opened(campaign), self.query)


def advice(kept: KeptFight, query: dict[str, Any], *owns: str) -> Reply:
    """With creatures that the asker `owns`, it is for a player."""
    position = kept.position
    asker = {"by": "player", "owns": owns} if owns else {}
    fight = {"table": position.table.wire(), "state": position.state}
    return advise.respond({"protocol": PROTOCOL, "id": "advice", "query": _bare(query), **fight, **asker})


def _bare(query: Any) -> Any:
    """The rules take an item without its figures."""
    if not isinstance(query, dict):
        return query
    if isinstance(item := query.get("item"), dict):
        return query | {"item": {key: item[key] for key in Ability.__struct_fields__ if key in item}}
    return query | {"items": [*map(_bare, items)]} if isinstance(items := query.get("items"), list) else query
