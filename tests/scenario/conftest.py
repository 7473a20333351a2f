import textwrap
from typing import NamedTuple

import pytest

from mischia.cli import main


class Played(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def command(capsys):
    def run(*words):
        status = main(["play", *map(str, words)])
        return Played(status, *capsys.readouterr())

    return run


@pytest.fixture
def play(command, tmp_path, monkeypatch):
    """Plays some text, or bytes, as the file fight.yaml."""
    monkeypatch.chdir(tmp_path)

    def run(content, *flags):
        data = content if isinstance(content, bytes) else textwrap.dedent(content).lstrip().encode()
        (tmp_path / "fight.yaml").write_bytes(data)
        return command("fight.yaml", *flags)

    return run


@pytest.fixture
def kitchen(play):
    """Plays these steps in a small fight. The first step is on line 10."""

    def run(*steps):
        return play(
            "zones:\n"
            "  kitchen: {adjacent: [yard]}\n"
            "  yard: {difficult: true}\n"
            "creatures:\n"
            "  wizard: {side: party, zone: kitchen, initiative: 18, items: [{name: Dart, range: 20 ft}]}\n"
            "  ogre: {side: foes, zone: kitchen, initiative: 12}\n"
            "  rat: {side: foes, zone: yard, initiative: 5}\n"
            "melees: [[wizard, ogre]]\n"
            "steps:\n" + "".join(f"  - {step}\n" for step in steps)
        )

    return run
