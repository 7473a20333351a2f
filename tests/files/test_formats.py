import pytest

from mischia.files import FileError, documents
from mischia.files.yaml_loader import MAX_DEPTH


def values(text, name="a", **options):
    return [each.value for each in documents(name, text.encode(), **options)]


def test_yaml_types_only_what_json_has():
    [value] = values("no: [no, On, 1:30, 010, 1e3, 2020-01-01, 1.5, TRUE, ~, '7', !!python/name:int x]\n7: x")
    assert value == {"no": ["no", "On", "1:30", 10, "1e3", "2020-01-01", 1.5, True, None, "7", "x"], "7": "x"}


def test_a_tag_builds_nothing():
    assert values("[!<integer> x, !<null> [1], !!set {a: 1}, !!int 5]", "a.yaml") == [
        ["x", [1], {"a": 1}, "5"]
    ]


def test_anchors_and_merges_work():
    assert values("a: &g {side: x, hp: 1}\nb: {<<: *g, hp: 2}")[0]["b"] == {"side": "x", "hp": 2}


@pytest.mark.parametrize(
    "text", ['{"a": 1}\n\n{"a": 2}\n', '{\n "a": 1\n}\n{\n "a": 2\n}', "a: 1\n---\na: 2"]
)
def test_a_file_may_hold_several_documents(text):
    assert values(text, "a.txt") == [{"a": 1}, {"a": 2}]


def test_an_unindented_list_is_one_document():
    assert values('[\n{"a": 1},\n{"a": 2}\n]', "a.json") == [[{"a": 1}, {"a": 2}]]
    assert values('{"items": [\n{"a": 1},\n{"a": 2}\n]}', "a.json") == [{"items": [{"a": 1}, {"a": 2}]}]


def test_json_with_a_last_comma_is_read():
    assert values('{"a": [1, 2,],}', "a.json") == [{"a": [1, 2]}]


@pytest.mark.parametrize(
    "text", ["# note\nsteps:\n  - a: 1\n  - a: 2\n    b: 3\n", '\n{"steps":\n [1,\n {"a": 2,\n "b": 3}]}']
)
def test_a_value_knows_its_line(text):
    [document] = documents("a", text.encode())
    assert document.line_of(("steps", 1, "b")) == 5
    assert document.line_of(("steps", 1, "absent")) == 4


def test_a_cut_line_spoils_only_itself():
    found = list(documents("a.jsonl", b'{"a": 1}\n{"name": "Web", "b": [\n{"a": 3}\n', keep_going=True))
    assert [each.value for each in found] == [{"a": 1}, None, {"a": 3}]
    assert str(found[1].error.place) == "line 2 (Web)"


def test_a_broken_yaml_document_spoils_only_itself():
    found = list(documents("a.yaml", b"a: 1\n---\nname: Web\nb: [\n---\na: 3\n", keep_going=True))
    assert [each.value for each in found] == [{"a": 1}, None, {"a": 3}]
    assert str(found[1].error.place).endswith("(Web)")
    assert found[2].line_of(("a",)) == 6


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("# nothing\n", "empty"),
        ("a: 1\nb: 2\na: 3", "line 3: 'a' is given twice"),
        ('{"a": 1, "a": 2}', "'a' is given twice"),
        ('{"a": 1,\n "b": "x}', "line 2: it is not valid JSON"),
        ("a:\n\t- 1", "line 2: it is indented with a tab"),
        ("a: &a [*a]", "names nothing"),
        ("a: *b", "line 1: .b names nothing"),
        ("a: 1\nb: [1,\n2\nc: 3", "line 4: it is not valid YAML.*from line 2"),
        ('{"a": {\n"b": 1}\n},\n"c": 2}', "line 3: it is not valid JSON"),
        ("- " * 100_000 + "a", f"more than {MAX_DEPTH} deep"),
        (f"a: &a {'[' * 40}{']' * 40}\nb: {'[' * 40}*a{']' * 40}", f"more than {MAX_DEPTH} deep"),
        ("? [a]\n: 1", "plain text"),
        ("a: \x01", "control characters"),
        ("title: The fight in the kitchen\x01\ncreatures: {ogre: {side: foes}}", "control characters"),
        (BOMB, "aliases repeat"),
        ("a: " + "[" * 100_000, f"more than {MAX_DEPTH} deep"),
        ("[" * 100_000, f"more than {MAX_DEPTH} deep"),
        ("[" * 70 + "]" * 70, f"more than {MAX_DEPTH} deep"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_names_the_cause(text, message):
    with pytest.raises(FileError, match=message):
        values(text)


@pytest.mark.parametrize(
    "text", ['```json\n{"a": [1]}\n```\n', '// mine\n{"a":\n  // one\n [1]}', "a:\n\xa0\xa0-\xa01"]
)
def test_pasted_text_reads_like_a_clean_file(text):
    assert values(text) == [{"a": [1]}]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('{"range": 30 // feet\n}', {"range": 30}),
        ('{"a": 1, /* old */ "b": "http://c/*d*/"}', {"a": 1, "b": "http://c/*d*/"}),
        ("a: {speed: 4,5 m, area: cono di 4,5 m}", {"a": {"speed": "4,5 m", "area": "cono di 4,5 m"}}),
        ("a: 4\n5:", {"a": 4, "5": None}),
        ("side: “eroi”\nname: “Il” e “la”", {"side": "eroi", "name": "“Il” e “la”"}),
        ('{"name": "Mira,\xa0la rossa"}', {"name": "Mira,\xa0la rossa"}),
    ],
)
def test_what_is_typed_by_hand_reads_as_it_was_meant(text, value):
    assert values(text, "a.json") == [value]


@pytest.mark.parametrize(
    ("typed", "value", "column"),
    [("'x'", "x", 10), ("party", "party", 10), ("“x”", "x", 10), ("4,5", "4,5", 12)],
)
def test_what_only_yaml_allows_is_read_from_yaml_and_pointed_at_in_json(typed, value, column):
    text = f'{{\n"città": {typed}}}'
    assert values(text, "a.yaml") == [{"città": value}]
    with pytest.raises(FileError, match=rf"line 2: it is not valid JSON: .*column {column}\)"):
        values(text, "a.json")


def test_an_anchor_may_be_set_again():
    assert values("[&a 1, *a, &a 2, *a]", "a.yaml") == [[1, 1, 2, 2]]


def test_the_deepest_nesting_allowed_is_read():
    assert str(values("- " * MAX_DEPTH + "1")[0]) == "[" * MAX_DEPTH + "1" + "]" * MAX_DEPTH


def test_a_files_documents_share_the_limit_on_aliases():
    document = "---\n" + "".join(BOMB.splitlines(keepends=True)[:14])
    assert len(values(document)) == 1
    with pytest.raises(FileError, match="aliases repeat"):
        values(document * 2, keep_going=True)


def test_each_json_document_knows_its_line():
    found = documents("a.jsonl", b'\n{"a": 1}\n\n[2]\n{"a":\n 3},\n{"a"\n{"a": 5}', keep_going=True)
    assert [(each.line, each.value) for each in found] == [
        (2, {"a": 1}),
        (4, [2]),
        (5, {"a": 3}),
        (7, None),
        (8, {"a": 5}),
    ]
