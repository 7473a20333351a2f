"""`mischia backup`"""

import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..campaign.backup import back_up
from . import flags


def configure(parser: ArgumentParser) -> None:
    about = "a new file, or a folder for one named after the time; this folder if left out"
    parser.add_argument("file", nargs="?", default=Path(), type=flags.path, metavar="FILE", help=about)
    flags.add_config(parser)
    flags.add_data(parser)


def run(args: Namespace) -> int:
    to = args.file / time.strftime("mischia-%Y%m%d-%H%M%S.sqlite") if args.file.is_dir() else args.file
    back_up(flags.store(args), to)
    print(f"Every campaign is backed up in {to}")
    return 0
