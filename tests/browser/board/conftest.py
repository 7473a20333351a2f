"""The built page, on the real service."""

import json
import subprocess
from contextlib import ExitStack

import pytest

from mischia.campaign.store import new_id
from support.page import Table, command
from support.service import COMMAND, Service


@pytest.fixture(scope="session")
def service(bundles):
    with Service() as service:
        yield service


@pytest.fixture
def visit(browser, service):
    """Opens the page in a new browser profile. An error, an alert or a request elsewhere fails the test.

    Unless it is given `storage`, it has a new campaign of its own, with the example.
    """
    faults = []

    def visit(link=service.link, language="en", storage=None, ready=True, **options):
        origin = link.split("/#")[0]
        if storage is None:
            command(
                origin, service.key, "", "new_campaign", language, id=(id := new_id()), name=id, example=True
            )
            storage = {"mischia.settings": json.dumps({"version": 1, "campaign": id})}
        items = [{"name": name, "value": value} for name, value in storage.items()]
        state = {"cookies": [], "origins": [{"origin": origin, "localStorage": items}]}
        options = {"viewport": {"width": 1366, "height": 800}, "reduced_motion": "reduce"} | options
        context = contexts.enter_context(browser.new_context(locale=language, storage_state=state, **options))
        context.set_default_timeout(15_000)
        context.on("weberror", lambda failure: faults.append(failure.error))
        context.on("dialog", lambda alert: (faults.append(alert.message), alert.dismiss()))
        context.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        context.on("request", lambda sent: origin in sent.url or faults.append(sent.url))
        table = Table(context.new_page(), language)
        table.page.goto(link)
        if ready:
            table.root.wait_for()
        return table

    with ExitStack() as contexts:
        yield visit
    assert not faults


@pytest.fixture
def table(visit):
    return visit()


@pytest.fixture
def assert_replays(tmp_path):
    """Saves the fight, and has `mischia play` check that the file ends as the board stands."""

    def assert_replays(table):
        scenario, kept = json.loads(table.download()), table.stored()["table"]
        creatures = kept["creatures"]
        end = {
            "melees": table.melees(),
            "zones": table.zones(),
            "round": kept["round"],
            "turn": kept["turn"],
            "order": [each["id"] for each in creatures],
            "scores": {each["id"]: each["initiative"] for each in creatures if each.get("initiative")},
            "statuses": {each["id"]: each.get("statuses", []) for each in creatures},
        }
        scenario["steps"].append({"do": "sync", "expect": end})
        (tmp_path / "fight.json").write_text(json.dumps(scenario), encoding="utf-8")
        played = subprocess.run([*COMMAND, "play", tmp_path / "fight.json"], capture_output=True, text=True)
        assert played.returncode == 0, played.stdout + played.stderr

    return assert_replays
