"""The file: its frozen sample, its backups, and all that can be wrong with it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from mischia.campaign import documents
from mischia.campaign.store import Store
from mischia.cli import main
from support.editing import Page

SAMPLE = Path(__file__).parents[1] / "frozen" / "campaigns-1.sqlite"


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "campaigns.sqlite")) as store:
        yield store


def latest(store):
    return Page(store, Page(store, "any").do("watch"))


def spoil(file, how):
    shutil.copy(SAMPLE, file)
    if how == "newer":
        with closing(sqlite3.connect(file)) as db:
            db.execute("PRAGMA user_version = 2")
    elif how == "another program's":
        file.unlink()
        with closing(sqlite3.connect(file)) as db:
            db.execute("CREATE TABLE recipes (name)")
    else:
        data = file.read_bytes()
        changed = {
            "text": b"hello" * 99,
            "cut": data[:30_000],
            "scribbled": data[:8192] + b"?" * 9000 + data[17192:],
        }
        file.write_bytes(changed[how])


def test_the_frozen_sample_opens_whole_and_goes_on(store):
    shutil.copy(SAMPLE, store.file)
    page = latest(store)
    kept = [page.names(shelf) for shelf in ("party", "encounters", "earlier")]
    assert kept == [["Nives", "Bruno", "Aria"], ["Il guado"], ["Ieri sera", "Rotta"]]
    assert (page.view["turn"], page.creature("lupo")["wounds"], page.phone().scene["view"]["turn"]) == (
        "lupo-2",
        4,
        "nives",
    )
    (asked,) = page.scene["asked"]
    page.redo()
    page.do("answer", seat=asked["seat"], answers={"attacks": ["lupo"]})
    assert (page.creature("bruno")["wounds"], page.view["melees"]) == (7, [])
    assert Page.open(page.scenario).view["zones"] == page.view["zones"]
    while page.scene["undo"]:
        page.undo()
    assert page.names("party") == ["Nives", "Bruno"]


@pytest.mark.parametrize("how", ["text", "cut", "scribbled", "another program's", "newer"])
def test_a_file_that_cannot_be_used_is_named_and_never_written(store, how, capsys):
    spoil(store.file, how)
    before = store.file.read_bytes()
    for reply in (Page(store, "any").ask("watch"), Page(store, "any").ask("new_campaign", id="a", name="A")):
        assert reply["kind"] == "trouble"
        assert (
            f"{store.file} {'was written by a newer' if how == 'newer' else 'is damaged'}" in reply["message"]
        )
    assert store.file.read_bytes() == before

    assert main(["restore", str(SAMPLE), "--data", str(store.file.parent)]) == 0
    assert Path(capsys.readouterr().out.split("kept in ")[1].strip()).read_bytes() == before
    assert latest(store).names("encounters") == ["Il guado"]


def test_a_full_disk_is_named_and_changes_nothing(store):
    page = Page(store)
    before, imp = page.scene, {"do": "add_creature", "name": "Imp", "side": "foes", "portrait": "x" * 99_000}
    with store.connection() as db:
        db.execute("PRAGMA max_page_count = 1")
    assert "The disk is full" in page.send(imp)["message"]
    assert page.scene == before
    with store.connection() as db:
        db.execute("PRAGMA max_page_count = 1000000")
    page.does(imp)


def test_a_backup_is_restored_under_a_running_service_and_loses_nothing(store, tmp_path, capsys):
    page, data = Page(store), ("--data", str(tmp_path))
    page.does({"do": "add_creature", "name": "Aria", "side": "party", "kept": True})
    before, backup = page.scene, str(tmp_path / "backup.sqlite")
    assert [main(["backup", backup, *data]) for _ in range(2)] == [0, 2]
    page.does({"do": "add_creature", "name": "Bram", "side": "party", "kept": True})
    assert main(["restore", backup, *data]) == 0
    assert page.scene == before
    assert main(["restore", capsys.readouterr().out.split("kept in ")[1].strip(), *data]) == 0
    assert page.names("party") == ["Aria", "Bram"]


@pytest.mark.parametrize("how", ["text", "cut", "newer"])
def test_a_bad_backup_is_not_restored(store, tmp_path, how, capsys):
    page = Page(store)
    before = page.scene
    spoil(tmp_path / "backup", how)
    assert main(["restore", str(tmp_path / "backup"), "--data", str(tmp_path)]) == 2
    assert ("backup " in capsys.readouterr().err, page.scene) == (True, before)


def test_undo_goes_back_so_far_and_no_further(monkeypatch):
    monkeypatch.setattr(documents, "UNDO_DEPTH", 3)
    page = Page.open({"creatures": {"imp": {"side": "foes"}}})
    for _ in range(5):
        page.does({"do": "damage", "targets": ["imp"], "amount": 1})
    for _ in range(5):
        page.undo()
    assert (page.creature("imp")["wounds"], len(page.scenario["steps"])) == (2, 2)
