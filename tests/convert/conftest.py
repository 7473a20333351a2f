import json

import pytest

from mischia.cli import main


@pytest.fixture
def convert(capsys):
    """Runs the command; gives its status, output and errors. With `--json` the output is a list."""

    def run(*words):
        status = main(["convert", *map(str, words)])
        out, errors = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()] if "--json" in words else out, errors

    return run


@pytest.fixture
def export(tmp_path):
    def write(*documents, name="export.jsonl"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("\n".join(each if isinstance(each, str) else json.dumps(each) for each in documents))
        return path

    return write
