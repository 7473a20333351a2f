"""Flags that can also be set in the environment, and the kinds of value they take."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .. import address
from ..errors import UserError


def add(parser: ArgumentParser, flag: str, about: str, *, default: object = None, **options: Any) -> None:
    """Add `--some-flag`, which falls back on `MISCHIA_SOME_FLAG`. An empty variable counts as unset."""
    variable = "MISCHIA_" + flag.removeprefix("--").replace("-", "_").upper()
    usual = "" if default is None else f"; default {default}"
    value = os.environ.get(variable) or default
    parser.add_argument(flag, default=value, help=f"{about} [{variable}{usual}]", **options)


def add_key(parser: ArgumentParser) -> None:
    add(parser, "--key", "the key, if not the one kept in the config folder", type=_key)
    add_config(parser)


def add_config(parser: ArgumentParser) -> None:
    add(parser, "--config", "the folder that keeps the key, if not your own", type=path, metavar="FOLDER")


def add_data(parser: ArgumentParser) -> None:
    about = "the folder that keeps the board's campaigns, if not that of --config or your own"
    add(parser, "--data", about, type=path, metavar="FOLDER")


def store(args: Namespace) -> Path:
    """The file of campaigns. Whoever gives a folder for the key may have no home folder."""
    import platformdirs

    from ..campaign.store import FILE

    folder: Path = args.data or args.config or platformdirs.user_data_path("mischia", appauthor=False)
    return folder.absolute() / FILE


def path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path.expanduser raises for an unknown user)


def whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.strip().isdecimal() and least <= int(text) <= most):
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")
        return int(text)

    return parse


def url(text: str) -> address.Address:
    try:
        return address.parse(text)
    except UserError as error:
        raise ArgumentTypeError(str(error)) from None


def origins(text: str) -> list[str]:
    """Each address is cut down to its origin, so that any page's can be pasted from the browser."""
    return [part if part == "*" else url(part).origin for part in text.replace(",", " ").split()]


def _key(text: str) -> str:
    if not text.strip() or not text.strip().isprintable():
        raise ArgumentTypeError("the key must be some printable text; leave it out to use the kept one")
    return text.strip()
