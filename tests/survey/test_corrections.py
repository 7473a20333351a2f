"""A survey's answer and the GM's corrections, passed on as they are stored."""

from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from mischia.canvas.corrections import corrected, enclosure
from mischia.canvas.shapes import Zone
from mischia.resolve import resolve
from mischia.rules.battlefield import Battlefield

IDS = "abcdef"
PAIRS = list(combinations(IDS, 2))
some_pairs = st.sets(st.sampled_from(PAIRS))


def sync(*zones):
    table = {"zones": zones, "creatures": []}
    return resolve({"protocol": 1, "id": "e", "table": table, "event": {"type": "sync"}})


def test_a_link_is_added_or_cut_at_either_end():
    reply = sync(
        {"id": "hall", "adjacent": ["yard", "well"]},
        {"id": "yard", "cut": ["hall"]},
        {"id": "well", "added": ["yard"]},
    )
    links = {zone["id"]: sorted(zone["adjacent"]) for zone in reply["gm"]["view"]["zones"]}
    assert links == {"hall": ["well"], "yard": ["well"], "well": ["hall", "yard"]}


def test_a_correction_that_names_no_zone_is_malformed():
    assert sync({"id": "hall", "unscreened": ["attic"]})["path"] == "$.table.zones[0].unscreened"


@given(some_pairs, some_pairs, some_pairs)
def test_the_gms_screens_count_first_and_then_the_walls(found, own, lifted):
    enclosed, clear = enclosure(found)

    def listed(pairs, zone):
        return tuple(one for one, other in pairs if other == zone)

    zones = [
        Zone(
            zone,
            enclosed=zone in enclosed,
            clear=listed(clear, zone),
            screened=listed(own, zone),
            unscreened=listed(lifted, zone),
        )
        for zone in IDS
    ]
    field = Battlefield(corrected(zones))
    assert {pair for pair in PAIRS if field.screened(*pair)} == own | (found - lifted)
