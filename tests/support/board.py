"""Works the board as a person would, wherever it is shown."""

import json

from playwright.sync_api import expect


class Board:
    def __init__(self, page):
        self.page = page
        self.finger = False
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
        if self.finger:
            self._swipe(self.token(creature), onto)
        else:
            self.hold(creature, onto)
            self.page.mouse.up()

    def _swipe(self, token, onto):
        screen = self.page.context.new_cdp_session(self.page)

        def touch(kind, *points):
            screen.send(
                "Input.dispatchTouchEvent",
                {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]},
            )

        self.settle()
        token.scroll_into_view_if_needed()
        x, y = centre(token)
        touch("touchStart", (x, y))
        touch("touchMove", (x + 20, y))
        onto.scroll_into_view_if_needed()
        touch("touchMove", centre(onto))
        touch("touchEnd")

    def hit(self, control):
        (control.tap if self.finger else control.click)()

    def press(self, label, within=None):
        self.hit((within or self.root).get_by_role("button", name=label, exact=True))

    def undo(self):
        self.hit(self.root.locator(".mb-order .mb-buttons button").first)

    def wield(self, creature, item):
        self.settle()
        self.hit(self.token(creature))
        self.hit(self.panel.locator(".mb-tabs button").first)
        self.hit(self.panel.locator(".mb-item", has_text=item).first)
        expect(self.prompt).to_have_attribute("data-state", "tool")

    def settle(self):
        expect(self.root).to_have_attribute("aria-busy", "false")
        self.root.evaluate(
            "root => Promise.allSettled(root.getAnimations({subtree: true}).map(a => a.finished))"
        )

    def _each(self, selector, function):
        """Found and read in one go, since the board may be drawn again in between."""
        return self.root.evaluate(f"root => [...root.querySelectorAll('{selector}')].map({function})")

    def melees(self):
        found = self._each(
            ".mb-melee", "melee => [...melee.querySelectorAll('.mb-token')].map(t => t.dataset.creature)"
        )
        return sorted(map(sorted, found))

    def zones(self):
        """The zone that each creature is drawn in."""
        place = "t => [t.dataset.creature, t.closest('.mb-zone').dataset.zone]"
        return dict(self._each(".mb-zone .mb-token", place))

    def marks(self):
        return dict(self._each(".mb-token[data-mark]", "t => [t.dataset.creature, t.dataset.mark]"))


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
