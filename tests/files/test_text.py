import pytest

from mischia.files.text import FileError, decode, read, walk

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text", ["creatures: {%s: {side: a}}", "creatures:\n  %s: {side: a}\n", '{"name":"%s","system":{}}']
)
def test_accented_names_read_the_same_in_the_shortest_files(encoding, text):
    for name in ("Niccolò", "Gesù", "È", "Perché", "Forlì", "CITTÀ", "L\u2019Aquila", "«Là»"):
        assert decode((text % name).encode(encoding)) == text % name


@pytest.mark.parametrize("encoding", [*ENCODINGS, "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\r\n", "\r", "\r\r\n"])
def test_any_newline_reads_the_same(encoding, newline):
    text = "città: [sì, 2]\nb: 1\n"
    assert decode(text.replace("\n", newline).encode(encoding)) == text


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("first", ["# " + "=" * 70, "# coding: cp1252", "# coding: utf-8", "# È PIÙ IN LÀ"])
def test_a_comment_does_not_sway_the_decoding(encoding, first):
    text = f"{first}\ncreatures:\n  Niccolò: {{side: eroi}}\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("invisible", ["\u200b", "\u200d", "\u200e", "\xad"])
def test_an_invisible_character_does_not_garble_the_accents(invisible):
    text = f"title: La{invisible} città\ncreatures:\n  Niccolò: {{side: eroi}}\n"
    assert decode(text.encode()) == text


def test_one_accent_at_the_end_of_a_large_file_decides():
    text = "zones: [a]\n" * 50_000 + "title: Perché\n"
    assert decode(text.encode("cp1252")) == decode(text.encode()) == text


def test_a_character_that_is_cut_short_is_refused_and_not_replaced():
    with pytest.raises(FileError, match="save it as UTF-8"):
        decode("title: Là, perché".encode()[:-1])


def test_accents_are_composed():
    assert decode("title: La citta\N{COMBINING GRAVE ACCENT}".encode()) == "title: La città"


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(FileError, match=r"map\.png: it is not text"):
        decode(b"\x89PNG\r\n\x1a\n\x81\x8d\x8f", "map.png")


def test_a_walk_passes_over_hidden_folders_and_lock_files(tmp_path):
    folder = tmp_path / ".mine"
    kept = ["a/z.yaml", "b.YAML", "c.yaml/d.yaml"]
    for name in (*kept, ".git/a.yaml", "a/.old/a.yaml", "~$b.yaml", ".#b.yaml", "b.yaml~", "b.txt"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    assert walk(folder, {".yaml"}) == [str(folder / name) for name in kept]
    assert walk(folder / "~$b.yaml", {".json"}) == [str(folder / "~$b.yaml")]
    with pytest.raises(FileError, match="the folder holds no"):
        walk(folder, {".json"})


def test_a_large_or_missing_file_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(b"a" * 11)
    with pytest.raises(FileError, match="larger than"):
        read(tmp_path / "big", limit=10)
    with pytest.raises(FileError, match="absent: No such file"):
        read(tmp_path / "absent")


def test_an_error_holds_no_terminal_controls():
    assert str(FileError("a\x1b[2J", "line 1", "b\nc")) == r"a\x1b[2J: line 1: b\nc"
