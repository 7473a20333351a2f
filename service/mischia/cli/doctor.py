"""`mischia doctor`"""

from argparse import ArgumentParser, Namespace

from ..errors import printable
from . import flags, keyfile


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "url", type=flags.url, metavar="URL", help="the service's address, as typed in Foundry"
    )
    flags.add(
        parser, "--foundry", "Foundry's address, to check that it may connect", type=flags.url, metavar="URL"
    )
    flags.add_key(parser)


def run(args: Namespace) -> int:
    from .checkup import Checkup

    key = args.key or keyfile.read(keyfile.location(args.config))
    faults = 0
    for verdict, text in Checkup(args.url, key, args.foundry).findings():
        print(f"{verdict:5}{printable(text)}", flush=True)
        faults += verdict == "FIX"
    print(f"{faults} to fix." if faults else "All is well.")
    return 1 if faults else 0
