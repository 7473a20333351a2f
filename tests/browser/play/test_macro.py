"""The macro that the reference gives as its example."""

import re
from pathlib import Path

from standin import actors

PAGE = Path(__file__).parents[3] / "docs/reference/api.md"


def test_the_example_dashes_and_targets_the_melee(fight):
    fight.token(actors.fighter(), (500, 500), owner="anna")
    fight.token(actors.goblin(), (600, 500))
    fight.token(actors.ogre(), (300, 1200))
    fight.combat({"Fighter": 20, "Goblin": 10, "Ogre": 5})
    gm, anna = fight.join("gm"), fight.join("anna")
    macro = re.search(r"```js\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]
    anna.run(f"async (id) => {{ const token = canvas.tokens.get(id); {macro} }}", fight.id("Fighter"))
    assert (fight.allowance(gm, "Fighter")["moves"], anna.targets()) == (2, ["Goblin"])
