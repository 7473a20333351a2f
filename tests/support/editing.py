"""The page without a browser: its `read` and `edit` requests."""

import json
from itertools import count

from mischia.handlers import edit, read
from mischia.protocol.validate import plain


def opened(scenario):
    reply = plain(
        read.respond({"protocol": 1, "id": "r", "name": "a.json", "data": json.dumps(scenario).encode()})
    )
    assert reply["kind"] == "scenario", reply
    return reply


class Page:
    """Keeps a scenario and its fight, as the page does."""

    def __init__(self, scenario, fight):
        self.scenario, self.fight, self._ids = scenario, fight, count()
        assert self.send()["kind"] == "edited"

    @classmethod
    def open(cls, scenario):
        reply = opened(scenario)
        return cls(reply["scenario"], reply["fight"])

    def send(self, *steps, language="en"):
        request = {"protocol": 1, "id": f"e{next(self._ids)}", "fight": self.fight, "language": language}
        reply = plain(edit.respond(request | {"played": len(self.scenario["steps"]), "steps": list(steps)}))
        if reply["kind"] == "edited":
            self.scenario = self.scenario | {"steps": [*self.scenario["steps"], *reply["steps"]]}
            self.fight, self.shown = reply["fight"], reply
        return reply

    def does(self, *steps):
        reply = self.send(*steps)
        assert reply["kind"] == "edited", reply
        return reply

    def creature(self, id):
        return next(each for each in self.fight["table"]["creatures"] if each["id"] == id)

    def statuses(self, id):
        return set(self.creature(id).get("statuses", ()))

    @property
    def last(self):
        """The GM's newest entry of the log."""
        return self.fight["log"][-1]["gm"]

    def assert_replays(self, log=True):
        again = Page.open(self.scenario)
        assert again.fight["table"] == self.fight["table"]
        assert not log or again.fight["log"] == self.fight["log"]
        for part in ("gm", "players"):
            assert _but_for_ids(again.shown[part]) == _but_for_ids(self.shown[part])


def _but_for_ids(view):
    """A replay's requests have other ids. A step from an older state has no words of its own."""
    return view | {key: bool(view[key]) for key in view.keys() & {"undo", "redo"}}
