"""The `mischia` command. Each subcommand is a module with `configure(parser)` and `run(args)`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module
from typing import Any, TextIO

from .. import __version__
from ..errors import UserError, printable

COMMANDS = {
    "serve": "run the rules service",
    "key": "print the key that the service uses",
    "module": "write the Foundry module to a zip file or into a Foundry data folder",
    "backup": "copy the board's campaigns to a file",
    "restore": "bring the board's campaigns back from a backup",
    "doctor": "check a running service and say what to fix",
    "play": "play scenario files",
    "convert": "show how Foundry items and actors read under the house rule",
}


class _OutputError(UserError):
    """Standard output cannot be written. Not an OSError, which a command would blame on one of its files."""


class _Output:
    """Standard output, whose failures are an _OutputError. The stream is None if it was closed."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def isatty(self) -> bool:
        return self._stream is not None and self._stream.isatty()

    def write(self, text: str) -> int:
        return int(self._call("write", text))

    def flush(self) -> None:
        if self._stream is not None:
            self._call("flush")

    def _call(self, method: str, *arguments: str) -> Any:
        if self._stream is None:
            raise _OutputError("cannot write to standard output: it is closed.")
        try:
            return getattr(self._stream, method)(*arguments)
        except OSError as error:
            # Python flushes again as it exits, which must not fail a second time.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            raise _OutputError(f"cannot write to standard output: {error.strerror}.") from error


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with redirect_stdout(_Output(sys.stdout)) as output:
            try:
                return _run(list(sys.argv[1:] if argv is None else argv))
            finally:
                output.flush()
    except UserError as error:
        if isinstance(error, _OutputError) and isinstance(error.__cause__, BrokenPipeError):
            return 141  # The reader has had enough, as with `| head`.
        print(f"mischia: {printable(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _run(words: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="mischia", description="D&D 5e without a grid, for Foundry VTT.")
    parser.add_argument("--version", action="version", version=f"mischia {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if words[:1] == [name]:  # Only the chosen command is imported.
            command = import_module(f".{name}", __name__)
            command.configure(subparser)
    if not words:
        parser.print_help()
        return 2
    args = parser.parse_args(words)
    return int(command.run(args))
