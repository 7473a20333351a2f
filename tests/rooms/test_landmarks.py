"""Zones that grow from landmarks. Plans are in squares."""

import pytest

from support.rooms import areas, ask, at, box, found, likely, line, links, marks, pixels, room, zone

FIELD = [0, 0, 4000, 3000]


def names(some, *points):
    return [at(some, *point)["name"] for point in points]


def test_landmarks_share_out_a_field_that_has_no_walls_and_their_zones_are_linked():
    some = found(bounds=FIELD, landmarks=marks(camp=(5, 15), bridge=(20, 15), wood=(35, 15)))
    assert [(each["name"], each["landmarks"]) for each in some] == [
        ("camp", [0]),
        ("bridge", [1]),
        ("wood", [2]),
    ]
    assert areas(some) == [375, 450, 375]
    assert links(some, [], bounds=FIELD) == {(0, 1), (1, 2)}


def test_one_landmark_names_its_room_and_ends_at_the_archway():
    some = found(room(0, 0, 12, 6) + line(6, 0, 6, 5), landmarks=marks(crypt=(6.5, 5)))
    assert (names(some, (5.5, 5), (11, 1)), areas(some)) == (["", "crypt"], [36, 36])


def test_ground_behind_a_fence_goes_to_the_landmark_on_its_own_side():
    some = found(line(0, 15, 22, 15), bounds=FIELD, landmarks=marks(gate=(5, 14), pond=(12, 28)))
    assert names(some, (5, 16), (5, 1)) == ["pond", "gate"]
    assert sum(areas(some)) == pytest.approx(1200, abs=1)


def test_landmarks_of_one_name_make_one_zone_and_those_with_none_do_not():
    road = [*marks(road=(20, 5)), *marks(road=(20, 25), hill=(5, 15))]
    assert [each["landmarks"] for each in found(bounds=FIELD, landmarks=road)] == [[2], [0, 1]]
    assert len(found(bounds=FIELD, landmarks=[{"at": point} for point in pixels((5, 5), (9, 9))])) == 2


def test_two_landmarks_on_one_spot_make_one_zone():
    (field,) = found(bounds=FIELD, landmarks=marks(well=(5, 5), bucket=(5, 5)))
    assert (field["name"], field["landmarks"], areas([field])) == ("well", [0], [1200])


def test_a_landmark_on_a_tree_takes_the_ground_round_it():
    some = found(box(9, 9, 2, 2), bounds=FIELD, landmarks=marks(oak=(10, 10), ford=(30, 10)))
    assert names(some, (10, 10), (15, 20)) == ["oak", "oak"]


def test_a_landmark_makes_floor_of_a_sealed_cell():
    assert names(
        likely(room(0, 0, 12, 6) + line(9, 0, 9, 3, 12, 3), landmarks=marks(vault=(10, 1))), (11, 2)
    ) == ["vault"]


def test_a_pin_just_outside_a_sealed_room_is_the_room_s():
    (tomb,) = likely(box(2, 2, 8, 8), bounds=[0, 0, 1500, 1500], landmarks=marks(tomb=(10.6, 5)))
    assert (tomb["name"], areas([tomb])) == ("tomb", [64])


def test_a_landmark_off_the_scene_or_in_a_zone_makes_nothing():
    lost = marks(far=(90, 90), taken=(19.5, 5))
    assert [
        each["landmarks"] for each in found(bounds=FIELD, zones=[zone(0, 0, 20, 30)], landmarks=lost)
    ] == [[]]


def test_groups_of_tokens_are_suggested_only_if_asked_and_where_no_landmark_is_near():
    field = {"bounds": FIELD, "tokens": pixels((2, 2), (3, 3), (4, 4), (36, 20))}
    reply = ask(**field, suggest=True)
    assert reply["suggested"] == [[300, 300], [3600, 2000]]
    assert [each["landmarks"] for each in reply["rooms"]] == [[0], [1]]
    assert len(found(**field)) == 1
    assert ask(**field, suggest=True, landmarks=marks(heath=(9, 9)))["suggested"] == [[3600, 2000]]


def test_bandits_far_apart_on_the_ground_round_some_zones_get_a_zone_each():
    drawn = [zone(x, y, 6, 6) for x in (12, 19.2) for y in (8, 15.2)]
    some = likely(bounds=FIELD, zones=drawn, tokens=pixels((8, 4), (29, 4)), suggest=True)
    assert at(some, 8, 4) != at(some, 29, 4)
    assert not any(
        -1 in link for link in links([*some, *({"levels": [], **each} for each in drawn)], [], bounds=FIELD)
    )
