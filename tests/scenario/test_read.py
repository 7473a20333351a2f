"""Opening files on the page, and Foundry's exports in scenarios."""

import json
from pathlib import Path

import msgspec
import pytest

from mischia import files
from mischia.campaign import opening
from mischia.host.members import Member
from mischia.library.members import imported
from mischia.scenario import forms
from mischia.scenario.expectations import CHECKS
from support import exports
from support.editing import Page, read

ROOT = Path(__file__).parents[2]
FROZEN = ROOT / "tests" / "frozen" / "scenario-1.yaml"

BOLT = exports.spell("lightning-bolt", 3, "self", exports.area("line", "100"))
FOG = exports.spell("fog-cloud", 1, 120, exports.area("sphere", "20 * @item.level"))
WIZARD = exports.actor("Niccolò", BOLT, FOG, walk=25, abilities={"dex": {"value": 14}})


def test_the_frozen_samples_play_and_have_every_step_and_expectation(command):
    samples = sorted(FROZEN.parent.glob("scenario-*.yaml"))
    assert command(*samples).status == 0
    steps = [step for sample in samples for step in read(sample.read_bytes())["scenario"]["steps"]]
    assert {step["do"] for step in steps} == {*forms.EVENTS, *forms.EDITS}
    assert {key for step in steps for key in step.get("expect", ())} == {*CHECKS}


@pytest.mark.parametrize(
    "file", [FROZEN, *sorted(ROOT.glob("protocol/scenarios/*.yaml"))], ids=lambda path: path.stem
)
def test_the_normal_form_reads_back_the_same(file):
    first = read(file.read_bytes())
    assert first["kind"] == "ok", first
    assert read(first["scenario"]) == first


def test_the_fight_goes_on_from_where_the_file_ends():
    page = Page.open(FROZEN.read_bytes())
    assert page.last["notes"][-1]["code"] == "combat_ended"
    wizard = page.creature("wizard")
    assert (wizard["portrait"], [item["name"] for item in wizard["items"]]) == ("wand", ["Fog", "Dagger"])
    page.does({"do": "go", "actor": "bat", "zone": "cellar"})
    assert page.last["notes"][-1] == {"code": "went", "actor": "bat", "zones": ["cellar"]}


def test_an_exported_actor_is_fit_to_be_a_scenarios_creature():
    reply = read(WIZARD | {"items": [BOLT, {"name": "Broken"}]})
    actor = reply["scenario"]["steps"][-1]
    del actor["do"], actor["id"]
    assert (actor["side"], actor["initiative_bonus"], actor["speed"]) == ("party", 2, 25)
    assert len(reply["problems"]) == 1
    fight = {
        "creatures": {"hero": actor, "rat": {"side": "foes"}},
        "steps": [{"do": "use", "actor": "hero", "item": "Lightning Bolt", "expect": {"targets": ["rat"]}}],
    }
    assert read(fight)["kind"] == "ok"


@pytest.mark.parametrize(
    ("data", "path", "cause"),
    [
        (b"steps:\n  - {do: dash, actor: x}", "line 2, step 1, actor", "unknown creature 'x'"),
        (b"steps:\n  - {do: sync, expect: {round: 2}}", "line 2, step 1", "expected 2, actual 1"),
        (b"version: 4", "line 1, version", "update it"),
        (b"version: 1\n---\nversion: 1", "line 2", "one scenario at a time"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "", "not text"),
        (BOLT, "", "it holds no actor"),
    ],
)
def test_a_bad_file_is_malformed_with_its_place_and_cause(data, path, cause):
    reply = read(data)
    assert (reply["kind"], reply["id"], reply["path"]) == ("malformed", None, path)
    assert reply["message"].startswith("fight.yaml: ")
    assert cause in reply["message"]


def test_it_opens_no_other_file(tmp_path):
    (file := tmp_path / "bolt.json").write_text(json.dumps(BOLT))
    reply = read({"creatures": {"a": {"side": "x", "items": [{"file": str(file)}]}}})
    assert "the board cannot open another file" in reply["message"]


def test_it_gives_up_when_its_time_is_over(monkeypatch):
    monkeypatch.setattr(opening, "MAX_SECONDS", -1)
    assert "-1 s" in read(FROZEN.read_bytes())["message"]


@pytest.fixture
def cast(command, tmp_path):
    """Plays a scenario in which the hero uses an item of a file that lies beside it."""
    (tmp_path / "exports").mkdir()
    (tmp_path / "exports" / "wizard.json").write_text(json.dumps(WIZARD))
    (tmp_path / "exports" / "bolt.json").write_text(json.dumps(BOLT))

    def run(item):
        step = {"do": "use", "actor": "hero", "item": item, "at": "rat"}
        fight = {"creatures": {"hero": {"side": "a"}, "rat": {"side": "b"}}, "steps": [step]}
        (tmp_path / "fight.json").write_text(json.dumps(fight))
        return command(tmp_path / "fight.json")

    return run


@pytest.mark.parametrize(
    ("item", "line"),
    [
        ({"file": "exports/bolt.json"}, "Spell level 3: 2 melees"),
        ({"file": "exports\\bolt.json", "activity": "a", "level": 6}, "Spell level 6: 3 melees"),
        ({"file": "exports/wizard.json", "actor": "niccolo", "identifier": "Fog Cloud"}, "makes a new zone"),
        ({"file": "exports/wizard.json", "identifier": "fog-cloud", "level": 4}, "80 ft sphere: battlefield"),
    ],
)
def test_a_step_can_use_an_exported_item(cast, item, line):
    played = cast(item)
    assert played.status == 0
    assert line in played.out


@pytest.mark.parametrize(
    ("item", "message"),
    [
        ({"file": "exports/nothing.json"}, "nothing.json: there is no such file"),
        ({"file": "exports/wizard.json"}, "the file holds several items: add 'identifier'"),
        ({"file": "exports/wizard.json", "identifier": "fog-clod"}, "Did you mean 'fog-cloud'?"),
        ({"file": "exports/bolt.json", "activity": "other"}, "unknown activity 'other'"),
        ({"file": "exports/bolt.json", "level": 2}, "cannot be cast at level 2"),
        ({"file": "fight.json"}, "not a dnd5e item or actor"),
    ],
)
def test_an_exported_item_that_cannot_be_found_is_named(cast, item, message):
    played = cast(item)
    assert played.status == 2
    assert message in played.err


def test_an_export_is_not_taken_for_a_scenario(play):
    assert "mischia convert" in play(json.dumps(WIZARD)).err


@pytest.mark.srd
@pytest.mark.parametrize("edition", ["2014", "2024"])
@pytest.mark.sweep
def test_every_srd_actor_survives_being_saved_in_a_scenario(srd, edition):
    for line in (srd / f"actors-{edition}.jsonl").read_bytes().splitlines():
        ((actor,), _) = imported("", [*files.documents("", line)])
        page = Page.open(line)
        (kept,) = Page.open(page.scenario).scene["creatures"]
        given = json.loads(json.dumps(actor)) | {key: kept[key] for key in kept.keys() & {"id", "hero"}}
        assert msgspec.convert(kept, Member).sheet() == msgspec.convert(given, Member).sheet()
