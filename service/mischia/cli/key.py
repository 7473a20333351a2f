"""`mischia key`"""

from argparse import ArgumentParser, Namespace

from . import flags, keyfile


def configure(parser: ArgumentParser) -> None:
    flags.add_key(parser)


def run(args: Namespace) -> int:
    print(args.key or keyfile.read_or_make(keyfile.location(args.config)))
    return 0
