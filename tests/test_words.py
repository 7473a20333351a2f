"""The catalogue: both languages have every text, and the code names just those that there are."""

import ast
import re
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from mischia.errors import Cause, explain
from mischia.protocol.schemas import declared
from mischia.rules import ability, facts
from mischia.rules.outcomes import Note
from mischia.words import catalogue, say

ROOT = Path(__file__).parents[1]
ENGLISH, ITALIAN = (
    {f"{group}.{code}": text for group, texts in catalogue(language).items() for code, text in texts.items()}
    for language in ("en", "it")
)
SCOPES = {"foundry-module/scripts": "module", "service/web/board": "board", "service/web/page": "page"}
PYTHON_CALLS = {
    "Note": "notes.",
    "_why": "notes.",
    "Cause": "cause.",
    "word": "convert.",
    "_text": "account.",
}


def read(pattern, folder="."):
    return [file.read_text(encoding="utf-8") for file in (ROOT / folder).glob(pattern)]


def slots(text):
    return set(re.findall(r"\{(\w+)[|}]", text.replace("{metres}", "{feet}")))


def test_both_languages_have_every_text_with_the_same_slots():
    assert list(ENGLISH) == list(ITALIAN)
    assert [key for key in ENGLISH if slots(ENGLISH[key]) != slots(ITALIAN[key])] == []


def test_no_long_text_is_left_in_english():
    assert [key for key, text in ENGLISH.items() if text == ITALIAN[key] and text.count(" ") > 2] == []


@pytest.mark.parametrize(
    ("group", "values"),
    [
        ("creature_trait", get_args(facts.CreatureTrait)),
        ("trait", (*get_args(ability.Trait), "patch")),
        ("trigger", get_args(ability.Trigger)),
        ("affects", get_args(ability.Affects)),
        ("factor", declared()["Speed"]["factor"]["choices"]),
    ],
)
def test_each_declared_value_has_its_words(group, values):
    assert set(catalogue("en")[group]) == set(values)


def test_each_band_and_shape_has_its_word():
    values = (*get_args(ability.RangeBand), *get_args(ability.AreaBand), *get_args(ability.Shape))
    assert set(catalogue("en")["terms"]) >= set(values)


def test_each_option_has_its_words_and_its_default_first():
    options = {name: field["choices"] for name, field in declared()["Options"].items()}
    codes = {f"{name}.{code}" for name, choices in options.items() for code in ("name", "hint", *choices)}
    assert set(catalogue("en")["option"]) == codes
    assert {name: choices[0] for name, choices in options.items()} == msgspec.structs.asdict(facts.Options())


def test_python_names_only_texts_that_exist_and_fills_every_slot_of_a_cause():
    calls = [
        (PYTHON_CALLS[ast.unparse(node.func).split(".")[-1]] + node.args[0].value, node)
        for source in read("**/*.py", "service/mischia")
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in PYTHON_CALLS
        if node.args and isinstance(node.args[0], ast.Constant)
    ]
    assert len(calls) > 200
    assert [key for key, _ in calls if key not in ENGLISH] == []
    causes = [(key, {each.arg for each in node.keywords}) for key, node in calls if key.startswith("cause.")]
    assert [key for key, given in causes if given != slots(ENGLISH[key])] == []


@pytest.mark.parametrize(("folder", "group"), SCOPES.items())
def test_javascript_names_only_texts_that_exist(folder, group):
    named = re.findall(r'(?:\b(?:t|label)\("|"MISCHIA\.)([\w.]+)"', "".join(read("**/*.js", folder)))
    assert len(named) > 30
    assert [key for key in named if f"{group}.{key}" not in ENGLISH and key not in ENGLISH] == []


def test_every_text_is_used():
    """A code is used if the source spells it out, or builds it from a part that it spells out."""
    patterns = (
        "service/mischia/**/*.py",
        "service/mischia/campaign/*.json",
        "service/web/**/*.js*",
        "foundry-module/scripts/**/*.js",
    )
    source = "".join(text for pattern in patterns for text in read(pattern))
    spelt = set(re.findall(r"""["'](?:MISCHIA\.)?([\w.-]+)["']""", source))
    begun = tuple(re.findall(r"""(?:`|f["'])(?:MISCHIA\.)?([\w.]+[._])\$?\{""", source))
    ended = tuple(re.findall(r'f"\{\w+\}(_\w+)"', source))
    unused = [
        key
        for key in ENGLISH
        if spelt.isdisjoint((key, code := key.partition(".")[2], code.removesuffix("_vague")))
        and not (
            code.startswith(begun)
            or code.endswith(ended)
            or key.startswith(("status.", "counter.", "option.", "cause.kind.", "page.attack."))
        )
    ]
    assert unused == []


def test_italian_gives_a_length_in_metres_too():
    note = Note("range_feet", values={"feet": 15, "band": "near"})
    assert say(note, "it") == "Gittata 15 piedi (4,5 m): Vicino"


def test_a_users_text_is_neither_translated_nor_formatted():
    assert explain(Cause("expected_word", value="a_list {value} \x1b"), "it") == (
        "serve una parola, non a_list {value} \\x1b"
    )
    assert explain(Cause("expected_word", value=Cause("a_list")), "it") == "serve una parola, non un elenco"
