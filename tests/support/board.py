"""Works the board as a person would, wherever it is shown."""

import json

from playwright.sync_api import expect


class Board:
    def __init__(self, page):
        self.page = page
        self.root = page.locator(".mischia-board")
        self.prompt = self.root.locator(".mb-prompt")
        self.panel = self.root.locator(".mb-panel")
        self.log = self.root.locator(".mb-log")

    def token(self, creature):
        return self.root.locator(f".mb-token[data-creature={json.dumps(creature)}]")

    def zone(self, zone):
        return self.root.locator(f".mb-zone[data-zone={json.dumps(zone)}]")

    def floor(self, zone):
        """A place in a zone where no creature stands."""
        return self.zone(zone).locator(".mb-zone-name").first

    def hold(self, creature, over):
        """Drag a creature over a token or a floor, and keep hold of it."""
        self.settle()
        self.token(creature).hover()
        self.page.mouse.down()
        self.page.mouse.move(*centre(over), steps=4)

    def drag(self, creature, onto):
        self.hold(creature, onto)
        self.page.mouse.up()

    def press(self, label, within=None):
        (within or self.root).get_by_role("button", name=label, exact=True).click()

    def wield(self, creature, item):
        self.settle()
        self.token(creature).click()
        self.panel.locator(".mb-tabs button").first.click()
        self.panel.locator(".mb-item", has_text=item).click()
        expect(self.prompt).to_have_attribute("data-state", "tool")

    def settle(self):
        expect(self.root).to_have_attribute("aria-busy", "false")
        self.root.evaluate(
            "root => Promise.allSettled(root.getAnimations({subtree: true}).map(a => a.finished))"
        )

    def melees(self):
        found = self.root.locator(".mb-melee").evaluate_all(
            "all => all.map(melee => [...melee.querySelectorAll('.mb-token')].map(t => t.dataset.creature))"
        )
        return sorted(map(sorted, found))

    def zones(self):
        """The zone that each creature is drawn in."""
        return self.root.locator(".mb-zone .mb-token").evaluate_all(
            "all => Object.fromEntries(all.map(t => [t.dataset.creature,"
            " t.closest('.mb-zone').dataset.zone]))"
        )

    def marks(self):
        return self.root.locator(".mb-token[data-mark]").evaluate_all(
            "all => Object.fromEntries(all.map(t => [t.dataset.creature, t.dataset.mark]))"
        )


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
