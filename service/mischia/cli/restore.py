"""`mischia restore`"""

from argparse import ArgumentParser, Namespace

from ..campaign.backup import restore
from . import flags


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=flags.path, metavar="FILE", help="a file that `mischia backup` wrote")
    flags.add_config(parser)
    flags.add_data(parser)


def run(args: Namespace) -> int:
    aside = restore(flags.store(args), args.file)
    print(f"The campaigns are now those of {args.file}")
    if aside:
        print(f"What they replace is kept in {aside}")
    return 0
