"""Players on their phones."""

import pytest
from playwright.sync_api import expect

from support.page import Shown

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def join(visit, table, service):
    """A phone that has never had the key opens the players' link, and picks a hero."""

    def join(hero=None, **options):
        link = f"{service.url}/#join={table.ask('invitation', address=service.url)['invite']}"
        phone = Shown(visit(link, storage={}, **PHONE, **options).page)
        phone.finger, phone.bar = True, phone.page.locator("#bar")
        if hero:
            phone.press(hero, phone.bar)
            expect(phone.panel).to_contain_text(hero)
        return phone

    return join


def test_a_gm_and_three_phones_play_a_round(table, join, assert_replays):
    ilaria, brando, tecla = phones = [join(hero) for hero in ("Ilaria", "Brando", "Tecla")]

    def turn_of(phone, name):
        while name not in table.root.locator(".mb-order [aria-current=true]").inner_text():
            table.next_turn()
        expect(phone.bar).to_contain_text(f"Your turn, {name}!")

    # Ilaria aims a spell, and the GM types its damage. Then she walks off, and the GM says who strikes.
    turn_of(ilaria, "Ilaria")
    expect(brando.bar).not_to_contain_text("Your turn")
    ilaria.wield("wizard", "Ray of frost")
    ilaria.named("Ogre").tap()
    expect(ilaria.prompt).to_contain_text("On Ogre")
    table.does(ilaria.named("Ogre").tap)
    table.deal(9)
    expect(tecla.named("Ogre")).to_contain_text("hurt")
    ilaria.drag("wizard", ilaria.named("Ogre"))
    expect(ilaria.bar).to_contain_text("Waiting for the GM")
    expect(table.prompt).to_have_attribute("data-state", "question")
    table.token("goblin").click()
    table.does(table.click, "attack_and_go")
    table.deal(5)
    expect(ilaria.bar).to_contain_text("51/56")

    # Brando's phone has slept through the goblin's turn, and Tecla's is reloaded.
    brando.page.context.set_offline(True)
    table.next_turn()
    table.does(table.drag, "goblin", table.token("cleric"))
    brando.page.context.set_offline(False)
    tecla.page.reload()
    turn_of(brando, "Brando")
    brando.wield("fighter", "Longsword")
    brando.named("Goblin").tap()
    expect(brando.prompt).to_contain_text("On Goblin")
    table.does(brando.named("Goblin").tap)
    table.deal(30)

    turn_of(tecla, "Tecla")
    tecla.hit(tecla.panel.get_by_text("How can I"))
    tecla.panel.get_by_label("Whom or where").select_option(label="Hag")
    expect(tecla.panel.locator(".mb-way")).to_contain_text("Engage Hag")
    table.next_turn()
    turn_of(ilaria, "Ilaria")
    for phone in phones:
        expect(phone.root.locator(".mb-round strong")).to_have_text("2")
        assert phone.melees() == [["Brando", "Ilaria", "Ogre", "Tecla"]]
        assert "Kitchen" not in phone.page.content()
    assert_replays(table)


def test_a_phone_whose_link_died_in_its_sleep_catches_up_on_waking(table, join):
    phone = join("Brando")
    dead = []

    def relay(socket):
        """While the phone sleeps, nothing passes, and neither end is told."""
        server, born = socket.connect_to_server(), len(dead)
        socket.on_message(lambda message: born == len(dead) and server.send(message))
        server.on_message(lambda message: born == len(dead) and socket.send(message))

    phone.page.route_web_socket("**/socket.io/**", relay)
    phone.page.reload()
    expect(phone.panel).to_contain_text("Brando")
    dead.append(True)
    table.next_turn()
    table.next_turn()
    expect(phone.bar).not_to_contain_text("Your turn")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.bar).to_contain_text("Your turn, Brando!", timeout=10_000)


def test_the_gm_makes_it_view_only_removes_a_player_and_renews_the_link(table, join):
    ilaria, watcher = join("Ilaria"), join(language="it")
    table.click("players")
    expect(table.form).to_contain_text("mischia serve --host 0.0.0.0")
    table.form.get_by_label("Players only watch").click()
    expect(ilaria.panel).to_have_count(0)
    table.click("players.remove", name="Ilaria")
    expect(ilaria.bar).to_contain_text("Ask the GM for a new one")
    expect(watcher.bar.get_by_role("button", name="Ilaria")).to_be_visible()
    table.click("players.renew")
    expect(watcher.bar).to_contain_text("Chiedine uno nuovo")
    for phone in (ilaria, watcher):
        phone.page.reload()
        expect(phone.bar).to_contain_text("GM")
        expect(phone.root).to_have_count(0)
