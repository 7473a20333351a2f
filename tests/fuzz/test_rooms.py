"""Any walls and shapes get a refusal, or rooms that can be zones. MISCHIA_FUZZ is the count."""

import json
from pathlib import Path

import jsonschema
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mischia.survey import survey
from support.rooms import ask, zones
from support.selection import cases

SCHEMA = Path(__file__).parents[2] / "protocol" / "schemas" / "rooms.reply.json"
REPLY = jsonschema.Draft202012Validator(json.loads(SCHEMA.read_bytes()))

number = st.integers(0, 12).map(lambda square: 100 * square) | st.floats(-200, 1400)
ends = st.lists(number, min_size=4, max_size=4)
ring = st.lists(st.tuples(number, number), min_size=3, max_size=8).map(lambda points: sum(points, ()))
drawn = st.lists(st.lists(ring, max_size=3), max_size=3).map(
    lambda shapes: [{"id": str(n), "shape": shape} for n, shape in enumerate(shapes)]
)
wall = st.fixed_dictionaries({"c": ends}, optional={"door": st.just("closed"), "move": st.just(False)})
size = st.floats(1e-3, 2000)
scene = {"bounds": st.tuples(number, number, size, size), "grid": st.sampled_from([50, 1e6])}
point = st.tuples(number, number)
landmark = st.fixed_dictionaries({"at": point, "name": st.sampled_from(["", "well"])})
features = {
    "tokens": st.lists(point, max_size=5),
    "landmarks": st.lists(landmark, max_size=6),
    "suggest": st.just(True),
}
finding = st.fixed_dictionaries(
    {"walls": st.lists(wall, max_size=30)}, optional={"zones": drawn, "settled": drawn, **features, **scene}
)
redrawing = st.fixed_dictionaries({"redraw": drawn.filter(bool)}, optional={"cut": ends, **scene})


@settings(max_examples=cases("MISCHIA_FUZZ", 200), suppress_health_check=list(HealthCheck))
@given(finding | redrawing)
def test_any_request_is_answered(request_):
    reply = ask(**request_)
    REPLY.validate(reply)
    assert reply["kind"] == "rooms" or reply["code"] == "limit", reply
    scene = {"zones": zones(reply.get("rooms", [])), "grid": request_.get("grid", 100)}
    assert survey({"protocol": 1, "id": "s", **scene})["kind"] == "survey"
