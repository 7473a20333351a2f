"""The settings, the connection test, and the help with faults."""

import json
import ssl
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from mischia.rules.facts import Options
from standin import actors
from support import chromium
from support.module import API
from support.proxy import certify, nginx
from support.service import COMMAND, KEY, Service
from support.windows import close_windows, frozen, open_connection

UNSET = {"mischia.connection": {}}
NEWER = "import mischia.protocol, mischia.cli; mischia.protocol.PROTOCOL += 1; mischia.cli.main()"


def brawl(world):
    world.token(actors.wizard(), (300, 300), owner="anna")
    world.token(actors.ogre(), (900, 900))
    return world.combat({"Wizard": 15, "Ogre": 10})


def try_out(gm, address, key=KEY):
    window = gm.page.locator("#mischia-connection")
    window.locator("[name=address]").fill(address)
    window.locator("[name=key]").fill(key)
    window.locator("[type=submit]").click()
    return window.locator(".mischia-notice")


def says(notice, text):
    expect(notice).to_contain_text(text, timeout=15_000)


def unconnected(world, **more):
    gm = world.join("gm", storage=UNSET, status=None, **more)
    open_connection(gm)
    return gm


@pytest.fixture(scope="module")
def browser():
    """To this one, box.test is another computer by name, and this computer in fact."""
    with sync_playwright() as playwright:
        args = [*chromium.QUIET, "--host-resolver-rules=MAP box.test 127.0.0.1"]
        with playwright.chromium.launch(executable_path=chromium.find(playwright), args=args) as launched:
            yield launched


@pytest.fixture
def tls(tmp_path):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certify(tmp_path))
    return context


def test_each_cause_of_failure_is_named(world, service):
    gm = unconnected(world)
    says(try_out(gm, "not an address"), "That is not an address")
    says(try_out(gm, service.url, "wrong"), "refused the key")
    says(try_out(gm, f"{service.url}/elsewhere"), "it is not Mischia")
    with Service("--origins", "https://other.test") as strict:
        says(try_out(gm, strict.url), f"{world.url} among its --origins")
    with Service(command=[sys.executable, "-c", NEWER]) as newer:
        says(try_out(gm, newer.url), "is newer than this module")
    service.kill()
    says(try_out(gm, service.url), "does not answer")
    service.start()
    says(try_out(gm, f" {service.url} ", f" {KEY} "), "Connected")
    world.await_status("ok")


def test_the_printed_link_fills_both_fields_and_the_key_stays_in_the_browser(world, service):
    brawl(world)
    gm = unconnected(world, lang="it")
    says(try_out(gm, "", service.link), "servizio delle regole")
    world.await_status("ok")
    assert gm.page.locator("[name=address]").input_value() == f"{service.url}/"
    assert json.loads(gm.js("localStorage['mischia.connection']"))["key"] == KEY
    assert KEY not in json.dumps(world.server.store.documents)

    anna = world.join("anna")
    anna.run("game.settings.sheet.render({force: true})")
    assert anna.page.locator("[data-key^=mischia], [name^=mischia]").count() == 0


def test_an_https_foundry_reaches_a_plain_service_on_the_gms_computer(make, service, tls):
    world = make(tls=tls)
    assert world.url.startswith("https://")
    says(try_out(unconnected(world), service.url), "Connected")


@pytest.mark.proxy
def test_an_https_foundry_plays_through_a_proxy_on_a_sub_path(make, service, tls, tmp_path):
    world = make(tls=tls)
    brawl(world)
    with nginx(tmp_path, service, service) as address:
        gm = unconnected(world)
        says(try_out(gm, address), "Connected")
        world.await_status("ok")
        close_windows(gm)
        gm.drag("Wizard", beside="Ogre")
        assert world.melees(gm) == [["Ogre", "Wizard"]]
        assert json.loads(gm.js("localStorage['mischia.connection']"))["address"] == address


def test_where_the_browser_blocks_it_the_gm_is_told_why_and_what_to_do(make, service, tls):
    notice = try_out(unconnected(make(tls=tls)), f"http://box.test:{service.port}")
    says(notice, "will not connect to an http:// address on another computer. Give the service an https://")


def test_each_option_is_a_world_setting_that_reaches_the_rules(world):
    brawl(world)
    gm = world.join("gm")
    gm.run("game.settings.sheet.render({force: true})")
    ours = {*Options.__struct_fields__} - {"edition"}  # That one is dnd5e's.
    assert gm.page.locator("select[name^=mischia]").count() == len(ours)
    for name in ours:
        choice = gm.page.locator(f"[name='mischia.{name}']")
        assert choice.input_value() == getattr(Options(), name)
        choice.select_option(index=1)
    gm.click(gm.button("Save Changes"))
    options = world.requests()[-1][1]["table"]["options"]
    assert all(options[name] != getattr(Options(), name) for name in ours)


def test_the_frozen_settings_open(world, service):
    sample = frozen("settings-1.json")
    for key, value in sample["world"].items():
        world.setting(key, value)
    world.change(brawl(world), {"flags": sample["scene_or_combat_flags"]})
    stored = sample["client"]["mischia.connection"]
    stored["address"] = stored["address"].replace("127.0.0.1:8420", f"127.0.0.1:{service.port}")
    gm = world.join("gm", storage=sample["client"], status="wrong_key")
    window = open_connection(gm)
    assert [window.locator(f"[name={name}]").input_value() for name in ("address", "key")] == [
        service.url,
        "a-frozen-key",
    ]
    says(try_out(gm, service.url), "Connected")
    world.await_status("ok")
    assert world.requests() == []
    gm.click("#combat .mischia-check input")
    options = world.requests()[-1][1]["table"]["options"]
    newer = {"mischia.step_back": "move", "mischia.near": "zone", "mischia.edition": "2024"}
    sent = {f"mischia.{key}": value for key, value in options.items()}
    assert {"mischia.format": 1} | sent == sample["world"] | newer


def test_newer_settings_are_refused_and_left_untouched(world):
    world.setting("mischia.format", 2)
    brawl(world)
    newer = {"format": 2, "servers": []}
    gm = world.join("gm", storage={"mischia.connection": newer}, status=None)
    says(open_connection(gm), "A newer Mischia saved")
    assert json.loads(gm.js("localStorage['mischia.connection']")) == newer
    assert gm.js(f"{API}.view(game.combat)") is None


def test_the_last_request_replays_without_foundry(world, tmp_path):
    brawl(world)
    gm = world.join("gm")
    gm.drag("Wizard", beside="Ogre")
    gm.use("Burning Hands", by="Wizard")
    open_connection(gm)
    gm.click(gm.button("Copy last request"))
    copied = gm.js("standin.clipboard")
    assert KEY not in copied

    (tmp_path / "request.json").write_text(copied, encoding="utf-8")
    played = subprocess.run([*COMMAND, "play", tmp_path / "request.json"], capture_output=True, text=True)
    assert played.returncode == 0, played.stderr
    assert "Targets: Ogre" in played.stdout


def test_with_no_fight_there_is_nothing_to_copy_or_rebuild(world):
    gm = world.join("gm")
    open_connection(gm)
    gm.click(gm.button("Copy last request"))
    gm.click(gm.button("Rebuild from the table"))
    assert [text.split(".")[0] for text in gm.notifications()] == [
        "This tab has sent no request yet",
        "Mischia is running no fight here",
    ]


def test_rebuilding_asks_first_and_forgets_spent_moves(world):
    brawl(world)
    gm = world.join("gm")
    gm.drag("Wizard", beside="Ogre")
    open_connection(gm)
    for answer, moves in [("No", 0), ("Yes", 1)]:
        gm.click(gm.button("Rebuild from the table"))
        gm.click(gm.page.locator("dialog").get_by_role("button", name=answer))
        assert world.allowance(gm, "Wizard")["moves"] == moves
