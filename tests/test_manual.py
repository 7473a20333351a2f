"""The docs' links lead somewhere, their examples work, and the manual stays short and true to the screen.

The protocol's exchanges are replayed in tests/protocol, nginx's configuration is run in tests/server, and
the macro and the first fight in tests/browser.
"""

import re
import shlex
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

import msgspec
import pytest

from mischia import cli
from mischia.dnd5e import catalogue
from mischia.dnd5e.override import Override
from mischia.words import catalogue as words

ROOT = Path(__file__).parents[1]
MANUAL = sorted(ROOT.glob("docs/manual/*.md"))
REFERENCE = sorted(ROOT.glob("docs/reference/*.md"))
DOCS = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *MANUAL, *REFERENCE]
PAGES = [*DOCS, *ROOT.glob("protocol/*.md"), *ROOT.glob("tests/*/*.md")]
FENCE = re.compile(r"^```(\w*)[^\n]*\n(.*?)^```", re.DOTALL | re.MULTILINE)


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.relative_to(ROOT).as_posix())


def text(page):
    return page.read_text(encoding="utf-8")


def prose(page):
    return FENCE.sub("", text(page))


def examples(*languages):
    return [code for page in DOCS for language, code in FENCE.findall(text(page)) if language in languages]


def links(page):
    """Each (file, anchor) in this repository."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each(PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors(target), f"{target}#{anchor}"


def test_every_page_and_picture_is_linked_to():
    linked = {target for page in DOCS for target, _ in links(page)}
    assert {path for path in ROOT.glob("docs/**/*.*") if path not in linked} == set()


def test_the_pages_that_the_code_names_exist():
    patterns = [
        "service/mischia/**/*.py",
        "service/mischia/**/*.yaml",
        "foundry-module/**/*.js",
        "tests/**/*.py",
    ]
    sources = [path for pattern in patterns for path in ROOT.glob(pattern)]
    named = {name for path in sources for name in re.findall(r"docs/[\w/-]+\.md", text(path))}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def length(page):
    """In words, without the addresses of links or the rules of tables."""
    return sum(bool(re.search(r"\w", word)) for word in re.sub(r"\]\(.*?\)", "", text(page)).split())


def test_the_manual_is_short():
    assert sum(map(length, MANUAL)) <= 6000
    assert max(length(ROOT / "docs/manual" / name) for name in ("players.md", "giocatori.md")) <= 300


def shown(group):
    for value in group.values():
        yield from shown(value) if isinstance(value, dict) else [value]


@each(MANUAL)
def test_the_buttons_that_the_manual_names_are_on_the_screen(page):
    """A button is in bold, with a capital. So is a paragraph's lead, but that starts its line."""
    labels = set(shown(words("it" if page.name == "giocatori.md" else "en")))
    paragraphs = [" ".join(paragraph.split()) for paragraph in prose(page).split("\n\n")]
    bold = [
        name
        for each in paragraphs
        for name in re.findall(r"\*\*(.+?)\*\*", re.sub(r"^\*\*.+?\*\*|^\|.*", "", each))
    ]
    assert [name for name in bold if name[0].isupper() and name not in labels] == []


@pytest.mark.parametrize("scenario", [code for code in examples("yaml") if "steps:" in code], ids=len)
def test_a_scenario_plays(scenario, tmp_path):
    (tmp_path / "fight.yaml").write_text(scenario, encoding="utf-8")
    assert "expect:" in scenario
    assert cli.main(["play", str(tmp_path / "fight.yaml")]) == 0


def test_the_catalogue_s_example_is_in_the_catalogue():
    (rows,) = FENCE.findall(text(ROOT / "docs/reference/catalogue.md"))
    assert catalogue.parse_rows(rows[1]) == {"cloudkill": catalogue.rows(spells=True)["cloudkill"]}


def test_the_example_of_an_item_s_settings_is_read():
    (override,) = examples("json")
    assert msgspec.json.decode(override, type=Override).area == "zone"


def parser_of(command):
    parser = ArgumentParser(prog=f"mischia {command}", allow_abbrev=False)
    import_module(f"mischia.cli.{command}").configure(parser)
    return parser


def command_lines():
    """From examples, and from the code spans of prose."""
    blocks = [code.replace("\\\n", "") for code in examples("sh", "ini")]
    spans = [span for page in DOCS for span in re.findall(r"`([^`\n]+)`", prose(page))]
    return [line for block in blocks for line in block.splitlines()] + spans


def test_the_commands_take_the_flags_that_they_are_given():
    pattern = re.compile(rf"(?:mischia|dev\.py) ({'|'.join(cli.COMMANDS)}) ([^#)]*--[^#)]*)")
    found = [match.groups() for line in command_lines() if (match := pattern.search(line))]
    assert len(found) > 10
    for command, arguments in found:
        parser_of(command).parse_args(shlex.split(arguments.replace("URL", "http://localhost")))


def test_the_scripts_that_are_run_exist():
    scripts = {name for line in command_lines() for name in re.findall(r"python3? (\S+\.py)", line)}
    assert "service/dev.py" in scripts
    assert [name for name in scripts if not (ROOT / name).exists()] == []


def test_hosting_names_every_variable_of_serve_and_no_other():
    variables = re.compile(r"MISCHIA_\w+")
    named = variables.findall(text(ROOT / "docs/reference/hosting.md"))
    assert set(named) == set(variables.findall(parser_of("serve").format_help()))
