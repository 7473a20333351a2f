"""The published scenarios: one or more for each rule, ruling and option."""

import re
from pathlib import Path

import pytest

from mischia.rules.facts import Options
from support.service import Service

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "protocol" / "scenarios"
SCENARIOS = sorted(FOLDER.glob("*.yaml"))
RULINGS = [*(f"H{n}" for n in range(1, 13)), *(f"R{n}" for n in range(1, 49))]


@pytest.fixture(scope="module")
def service():
    with Service() as running:
        yield running


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda path: path.stem)
def test_it_holds(command, scenario):
    played = command(scenario)
    assert (played.status, played.err) == (0, "")
    assert re.search(r"^ok: \d+ steps?, [1-9]\d* expectations? met$", played.out, re.MULTILINE)


def test_a_service_tells_the_same_story(command, service):
    remote = command(FOLDER, "--url", service.url, "--key", service.key)
    assert remote == command(FOLDER)
    assert remote.out.endswith(f"{len(SCENARIOS)} passed, 0 failed, 0 could not be read\n")


def test_the_key_may_come_from_the_environment(command, service, monkeypatch):
    monkeypatch.setenv("MISCHIA_KEY", service.key)
    assert command(SCENARIOS[0], "--url", service.url).status == 0


def test_a_wrong_key_is_named(command, service):
    played = command(SCENARIOS[0], "--url", service.url, "--key", "not-the-key")
    assert played.status == 2
    assert "refused the key" in played.err


def test_every_ruling_and_option_has_a_scenario_and_a_row_on_the_gms_page():
    titles = [path.read_text(encoding="utf-8").splitlines()[0] for path in SCENARIOS]
    page = (ROOT / "docs/reference/rulings.md").read_text(encoding="utf-8")
    house_rule = (ROOT / "docs/manual/rule.md").read_text(encoding="utf-8")
    for ruling in RULINGS:
        assert any(title.startswith(f'title: "{ruling}: ') for title in titles), ruling
        assert f"({ruling})" in house_rule if ruling.startswith("H") else f"\n| {ruling} | " in page
    for option in Options.__struct_fields__:
        assert any(title.startswith(f'title: "Option {option}: ') for title in titles), option
        assert f"\n| `{option}` | " in page
