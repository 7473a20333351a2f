"""`mischia serve`"""

import logging
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from urllib.parse import quote

from .. import __version__
from ..server import limits, log
from . import flags
from .key import location, read_or_make

LOG_LEVELS = {"problems": logging.INFO, "requests": logging.DEBUG}
WELCOME = """\
Mischia {version} is listening on {listening}

In Foundry:
  1. In Setup > Add-on Modules > Install Module, paste this Manifest URL:
       {url}/module.json
     (If Foundry runs on another computer and cannot reach this one, see `mischia module --help`.)
  2. In your dnd5e world, enable Mischia under Manage Modules.
  3. In Configure Settings > Mischia, enter:
       Address  {url}
       Key      {key}

To play without Foundry, open {link}
Its campaigns are kept in {store}
Ctrl+C stops the service.
"""


def configure(parser: ArgumentParser) -> None:
    flags.add(parser, "--host", "the address to listen on; 0.0.0.0 for every network", default="127.0.0.1")
    flags.add(parser, "--port", "the port; 0 for any free one", default=8420, type=flags.whole(0, 65535))
    flags.add_key(parser)
    flags.add_data(parser)
    flags.add(parser, "--origins", "the only sites that may connect, with commas between", type=flags.origins)
    flags.add(parser, "--public-url", "the service's address behind a proxy", type=flags.url, metavar="URL")
    flags.add(
        parser, "--rate", "requests a second from one client", default=limits.RATE, type=flags.whole(1, 10**9)
    )
    flags.add(parser, "--log", "`requests` logs every request too", default="problems", type=_log_level)


def _log_level(text: str) -> int:
    if text not in LOG_LEVELS:
        raise ArgumentTypeError(f"{text!r} is not {' or '.join(LOG_LEVELS)}")
    return LOG_LEVELS[text]


def run(args: Namespace) -> int:
    key = args.key or read_or_make(location(args.config))
    store = flags.store(args)

    from ..server.running import serve
    from ..server.settings import Settings

    def welcome(listening: str, reachable: str) -> None:
        url = args.public_url or reachable
        if sys.stdout.isatty():
            shown, link = key, f"{url}/#key={quote(key, safe='')}"
        else:  # Anything but a terminal may be a log.
            shown = "the one you gave" if args.key else "run `mischia key` to see it"
            link = f"{url}/#key=YOUR-KEY"
        print(
            WELCOME.format(
                version=__version__, listening=listening, url=url, key=shown, link=link, store=store
            ),
            flush=True,
        )

    log.start(args.log)
    serve(
        Settings(key, store, tuple(args.origins or ["*"]), args.public_url, args.rate, args.host),
        args.port,
        welcome,
    )
    return 0
