"""The service as a process: it listens, says where, and stops at once when told to."""

import asyncio
import errno
import gc
import ipaddress
import os
import signal
import socket
from collections.abc import Callable

from aiohttp import web

from ..errors import UserError
from . import limits
from .app import create_app
from .log import log
from .settings import Settings

Welcome = Callable[[str, str], None]
"""Called once the service answers, with the URL it listens on and the one that reaches it."""

_GRACE_SECONDS = 0.1
_COLLECT_AFTER = 20_000  # new objects. A request frees all that it makes, so few collections are needed.


def serve(settings: Settings, port: int, welcome: Welcome) -> None:
    asyncio.run(_listen(create_app(settings), settings.host, port, welcome))
    log.info("stopped")


async def _listen(app: web.Application, host: str, port: int, welcome: Welcome) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):  # Windows has no loop.add_signal_handler.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    runner = web.AppRunner(
        app, access_log=None, shutdown_timeout=_GRACE_SECONDS, keepalive_timeout=limits.SILENT_SECONDS
    )
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host.strip("[]"), port).start()
        except (OSError, UnicodeError) as error:
            raise UserError(f"cannot listen on {host}, port {port}: {_cause(error)}") from None
        bound, port = runner.addresses[0][:2]
        everywhere = ipaddress.ip_address(bound).is_unspecified
        gc.freeze()  # Imported objects are never freed, so collections need not look at them.
        gc.set_threshold(_COLLECT_AFTER)
        welcome(_url(host, port), _url(socket.gethostname() if everywhere else host, port))
        await stop.wait()
    finally:
        await runner.cleanup()


def _url(host: str, port: int) -> str:
    return f"http://[{host.strip('[]')}]:{port}" if ":" in host else f"http://{host}:{port}"


def _cause(error: OSError | UnicodeError) -> str:
    if isinstance(error, socket.gaierror | UnicodeError) or error.errno in (None, errno.EADDRNOTAVAIL):
        return "that is not an address of this computer. Try --host 127.0.0.1, or 0.0.0.0 for every network."
    if error.errno == errno.EADDRINUSE:
        return "the port is in use. Is Mischia already running? If not, choose another with --port."
    return f"{os.strerror(error.errno or 0)}. Choose another port with --port."
