"""Works the page at `/` as a GM would. `say` gives its words in the browser's language."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from playwright.sync_api import expect

from mischia.client import Client
from mischia.words import catalogue, text

from .board import Board
from .editing import request


def command(url, key, campaign, type, language="en", **fields):
    """One of the GM's commands, sent from another thread, since Playwright has this one's event loop."""

    def send():
        with Client(url, key) as client:
            return client.call(
                "campaign", request({"type": type, **fields}, campaign=campaign, language=language)
            )

    with ThreadPoolExecutor(1) as thread:
        reply = thread.submit(send).result()
    assert reply["kind"] in ("ok", "found"), reply
    return reply.get("value")


class Shown(Board):
    """The players' board, which knows a monster by its name and not by its id."""

    def named(self, name):
        return self.root.locator(".mb-map .mb-token").filter(has=self.page.get_by_text(name, exact=True))

    def melees(self):
        names = "melee => [...melee.querySelectorAll('.mb-token .mb-name')].map(name => name.textContent)"
        return sorted(map(sorted, self._each(".mb-melee", names)))


class Table(Board):
    def __init__(self, page, language="en"):
        super().__init__(page)
        self.language = language
        self.bar = page.locator("#bar")
        self.notice = self.bar.get_by_role("alert")
        self.form = page.locator("dialog")

    def say(self, key, **slots):
        groups = [group for group in ("page", "board") if key in catalogue("en")[group]]
        return text(".".join([*groups[:1], key]), self.language, **slots)

    def click(self, key, within=None, **slots):
        self.press(self.say(key, **slots), within or self.page)

    def menu(self, key):
        self.click("menu")
        self.click(key)

    def cast(self, creature, item):
        self.wield(creature, self.say(f"example.{item}"))

    def does(self, action, *args, **more):
        """Do something that commits, and wait until it is kept."""
        before = self.page.locator("#board[data-stamp]").get_attribute("data-stamp")
        action(*args, **more)
        expect(self.page.locator("#board")).not_to_have_attribute("data-stamp", before, timeout=15_000)
        self.settle()

    def goes_ahead(self, action, *args):
        """Use an item, and say yes if the board asks about the friends whom it catches."""

        def use():
            action(*args)
            self.settle()
            if self.prompt.get_attribute("data-state") == "question":
                self.hit(self.prompt.locator("[data-look=main]"))

        self.does(use)

    def next_turn(self):
        self.does(self.click, "next_turn")

    def mark(self, creature, status):
        self.token(creature).click()
        self.click("add_status")
        self.does(self.click, f"status.{status}")

    def deal(self, amount, kind="damage"):
        """Fill in the open form for hit points."""
        self.panel.get_by_label(self.say("amount")).fill(str(amount))
        self.does(self.click, f"deal.{kind}", self.panel)

    def fill(self, within=None, **fields):
        for name, value in fields.items():
            field = (within or self.form).locator(f"[name={name}]").first
            if field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(value)
            else:
                field.fill(value)

    def submit(self):
        self.hit(self.form.locator("[data-look=main]"))
        expect(self.form).to_have_count(0)
        self.settle()

    def open(self, content, name="fight.json"):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.click("menu")
        with self.page.expect_file_chooser() as chooser:
            self.click("open_file")
        chooser.value.set_files({"name": name, "mimeType": "application/json", "buffer": data})
        expect(self.notice).not_to_be_empty(timeout=30_000)
        self.settle()

    def download(self, key="save_file"):
        with self.page.expect_download() as download:
            self.menu(key)
        return Path(download.value.path()).read_text(encoding="utf-8")

    def ask(self, type, **fields):
        """What the service says of this page's campaign."""
        settings = json.loads(self.page.evaluate("localStorage['mischia.settings']"))
        return command(self.page.url.split("?")[0], settings["key"], settings["campaign"], type, **fields)

    def stored(self):
        """The fight as it is kept: its `scenario`, and the `table` that it has reached."""
        scenario = json.loads(self.ask("save"))
        table = {"round": 1, "turn": None} | scenario.pop("reached")["position"]["table"]
        lists = {key: [*table.get(key, {}).values()] for key in ("creatures", "zones")}
        return {"scenario": scenario, "table": table | lists}

    def steps(self):
        return self.stored()["scenario"]["steps"]

    def play(self, *steps):
        """Set the scene, as another of the GM's devices might."""
        fight = self.page.locator("#board").get_attribute("data-fight")
        self.does(self.ask, "play", fight=fight, steps=steps)

    def keep_no_turns(self):
        """In nobody's turn, every drag is a real move."""
        self.play({"do": "turn"})

    def order(self):
        return self.root.locator(".mb-order .mb-name").all_inner_texts()

    def players(self):
        self.click("players")
        with self.page.expect_popup() as popup:
            self.click("players_view")
        board = Shown(popup.value)
        board.root.wait_for()
        return board
