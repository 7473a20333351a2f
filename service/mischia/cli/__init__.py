"""The `mischia` command. Each subcommand is a module with `configure(parser)` and `run(args)`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from .. import __version__
from ..errors import UserError, printable

COMMANDS = {
    "serve": "run the rules service",
    "key": "print the key that the service uses",
    "module": "write the Foundry module to a zip file or into a Foundry data folder",
    "doctor": "check a running service and say what to fix",
    "play": "play scenario files",
    "convert": "show how Foundry items and actors read under the house rule",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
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
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status: int = command.run(args)
        sys.stdout.flush()
    except UserError as error:
        print(f"mischia: {printable(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes again as it exits.
        return 141
    return status
