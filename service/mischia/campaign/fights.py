"""The fight on the board: playing a click on it, and putting another in its place."""

import time
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from ..errors import Cause, Text
from ..handlers.resolve import respond
from ..host import labels
from ..host.changes import TURNING, Initiative
from ..host.clicks import Click, done
from ..host.fight import Fight
from ..host.steps import Step
from ..rules.events import Use
from ..scenario.model import MAX_STEPS, Scenario
from ..scenario.names import FaultError
from ..scenario.parsing import parse_step
from ..scenario.playback import set_up
from . import party, shown
from .desk import Desk
from .documents import Campaign
from .kept import FIGHTS, HELD, OPEN, KeptFight
from .store import DamagedError, new_id

Written = dict[str, Any]
"""A step as a file has it, or as the page sends it."""


def opened(campaign: Campaign, expected: tuple[Desk, str] | None = None) -> KeptFight:
    """A browser that is `expected` to act on one fight must not act on another."""
    kept = campaign.get(FIGHTS, campaign.get(OPEN) or "")
    if kept is None:
        raise DamagedError
    if expected and expected[1] != kept.id:
        raise expected[0].invalid(Cause("another_fight"))
    return kept


def click_on(kept: KeptFight, *owns: str) -> Click:
    """With creatures that it `owns`, it is a player's."""
    return Click(Fight(kept.position, respond, owns or None))


def parsed(desk: Desk, click: Click, written: Written) -> Step:
    rest = {key: value for key, value in written.items() if key != "ask_first"}
    try:
        step = parse_step(rest, click.fight.table, click.fight.rules.lasting, clicked=True)
    except FaultError as fault:
        path = "".join(f"[{key}]" if isinstance(key, int) else f".{key[:60]}" for key in fault.place)
        raise desk.invalid(
            Cause("gone") if _is_gone(fault.cause) else fault.cause, f"$.steps{path}"
        ) from None
    asks_first = isinstance(step.deed, Use) and written.get("ask_first")
    return replace(step, deed=replace(step.deed, ask_first=True)) if asks_first else step


def _is_gone(cause: Text) -> bool:
    """The page offers only what exists, so a name that it does not find has gone since."""
    kind = cause.slots.get("kind") if isinstance(cause, Cause) and cause.code == "unknown_name" else None
    return isinstance(kind, Cause) and kind.code in ("kind.creature", "kind.zone", "kind.effect")


def record(desk: Desk, campaign: Campaign, old: KeptFight, click: Click, title: str | None = None) -> None:
    """Keep what the click has done, as one thing to undo."""
    steps, position = click.recorded, click.fight.position
    if position.played > MAX_STEPS:
        raise desk.invalid(Cause("too_many_steps", most=MAX_STEPS))
    if not steps and title in (None, old.title):
        return
    new = replace(old, position=position, title=old.title if title is None else title, unchanged=False)
    new = shown.renumbered(new)
    campaign.put(FIGHTS, new, new.id)
    campaign.write_steps(new.id, old.position.played + 1, (step.plain() for step in steps))
    party.follow(campaign, old.position.table, position.table)
    _hold(campaign, old, new, steps)
    names = old.position.table.names() | position.table.names()
    campaign.click(labels.of_steps(steps, names) if steps else labels.named("title"))


def _hold(campaign: Campaign, old: KeptFight, new: KeptFight, steps: Sequence[Step]) -> None:
    """Players are not shown that the turn has passed to a secret creature, until something else is seen."""
    held = campaign.get(HELD)
    if not shown.is_secret_turn(new):
        campaign.put(HELD, None)
    elif (
        steps
        and isinstance(steps[0].deed, TURNING)
        and not any(isinstance(s.deed, Initiative) for s in steps)
    ):
        campaign.put(HELD, held or old)
    elif held and shown.Audience(old).scene() != shown.Audience(new).scene():
        campaign.put(HELD, None)


def shelve(campaign: Campaign, kept: KeptFight, setting: Written, steps: Iterable[Written]) -> KeptFight:
    """Keep a new fight. `setting` is its scenario without the steps."""
    kept = shown.renumbered(kept)
    campaign.write_steps(kept.id, 0, (setting, *steps))
    campaign.put(FIGHTS, kept, kept.id)
    return kept


def begin(campaign: Campaign, scenario: Scenario) -> None:
    """Put on the board a scenario whose steps are sound."""
    fight = set_up(scenario, respond)
    done(fight.begin(scenario.melees))
    for each in scenario.steps:
        done(fight.take(each.step))
    setting = scenario.plain()
    steps = setting.pop("steps")
    kept = KeptFight(new_id(), scenario.title, fight.position, unchanged=True)
    turn_to(campaign, shelve(campaign, kept, setting, steps).id)


def turn_to(campaign: Campaign, id: str) -> None:
    """The fight that is left stays among the earlier ones."""
    if (left := campaign.get(OPEN)) and left != id:
        old = opened(campaign)
        campaign.put(FIGHTS, None if old.unchanged else replace(old, left=time.time()), left)
    campaign.put(OPEN, id)
    campaign.put(HELD, None)
    campaign.sweep_steps()
