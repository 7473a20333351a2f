import pytest

from mischia.files import MAX_DEPTH, FileError, documents, read


def values(text, name="a.yaml", **options):
    return [each.value for each in documents(name, text.encode(), **options)]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", ["città: [sì, 2]\nb: 1\n", '{\n"città": ["sì", 2],\n"b": 1}\n'])
def test_any_encoding_and_newline_reads_the_same(encoding, newline, text):
    [document] = documents("a", text.replace("\n", newline).encode(encoding))
    assert document.value == {"città": ["sì", 2], "b": 1}


def test_accents_are_composed():
    assert values("a: citta\N{COMBINING GRAVE ACCENT}") == [{"a": "città"}]


def test_yaml_types_only_what_json_has():
    [value] = values("no: [no, On, 1:30, 010, 1e3, 2020-01-01, 1.5, TRUE, ~, '7', !!python/name:int x]\n7: x")
    assert value == {"no": ["no", "On", "1:30", 10, "1e3", "2020-01-01", 1.5, True, None, "7", "x"], "7": "x"}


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
        ("? [a]\n: 1", "plain text"),
        ("a: \x01", "control characters"),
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


def test_a_large_or_missing_file_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(b"a" * 11)
    with pytest.raises(FileError, match="larger than"):
        read(tmp_path / "big", limit=10)
    with pytest.raises(FileError, match="absent: No such file"):
        read(tmp_path / "absent")


def test_an_error_holds_no_terminal_controls():
    assert str(FileError("a\x1b[2J", "line 1", "b\nc")) == r"a\x1b[2J: line 1: b\nc"


@pytest.mark.parametrize(
    "text", ['```json\n{"a": [1]}\n```\n', '// mine\n{"a":\n  // one\n [1]}', "a:\n\xa0\xa0-\xa01"]
)
def test_pasted_text_reads_like_a_clean_file(text):
    assert values(text) == [{"a": [1]}]
