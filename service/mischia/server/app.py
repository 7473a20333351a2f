"""The service's routes: the websocket, health, the module's manifest and zip, and the board."""

import asyncio
from urllib.parse import unquote

from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import to_builtins

from ..errors import UserError
from . import bundle
from .connection import peer
from .events import Hello
from .log import log
from .settings import Settings
from .sockets import Sockets

_BOARD_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
# Python takes types from the Windows registry, where .js is often text/plain.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_FRESH = {"Cache-Control": "no-store"}
_FOR_ANY_SITE = _FRESH | {"Access-Control-Allow-Origin": "*"}


def create_app(settings: Settings) -> web.Application:
    """A proxy may strip the public URL's sub-path or keep it, so every route answers at both."""
    sockets, pages = Sockets(settings), _Pages(settings)
    app = web.Application(middlewares=[_explain])
    app.on_startup.append(sockets.open)
    app.on_shutdown.append(sockets.close)
    prefix = unquote(settings.public_url.path) if settings.public_url else ""

    async def add_slash(_request: web.Request) -> web.Response:
        raise web.HTTPFound(f"{settings.public_url}/")

    if prefix:
        app.router.add_get(prefix, add_slash)
    for root in dict.fromkeys([prefix, ""]):
        app.router.add_get(f"{root}/socket.io/", sockets.accept)
        app.router.add_get(f"{root}/health", pages.health)
        app.router.add_get(f"{root}/module.json", pages.manifest)
        app.router.add_get(f"{root}/module.zip", pages.archive)
        app.router.add_get(f"{root}/{{name:.*}}", pages.board)
    return app


@web.middleware
async def _explain(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except UserError as error:
        raise web.HTTPServiceUnavailable(text=str(error)) from None


class _Pages:
    """What is served over plain HTTP, and needs no key."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    async def health(self, request: web.Request) -> web.Response:
        """Any site may read this, so that a page can tell a refused origin from a service that is down."""
        facts = {"kind": "health", "service": "mischia", "origin_allowed": self._settings.allows(request)}
        return web.json_response(to_builtins(Hello()) | facts, headers=_FOR_ANY_SITE)

    async def manifest(self, request: web.Request) -> web.Response:
        log.info("%s fetched the manifest", peer(request))
        return web.json_response(bundle.manifest(str(self._settings.url(request))), headers=_FOR_ANY_SITE)

    async def archive(self, request: web.Request) -> web.Response:
        log.info("%s fetched the module", peer(request))
        body = await asyncio.to_thread(bundle.archive, str(self._settings.url(request)))
        return web.Response(body=body, content_type="application/zip", headers=_FRESH)

    async def board(self, request: web.Request) -> web.FileResponse:
        file = bundle.files("board").get(request.match_info["name"] or "index.html")
        if file is None:
            raise web.HTTPNotFound(
                text="Mischia has no such page. On a sub-path, start it with --public-url."
            )
        kind = {"Content-Type": f"{_TYPES[file.suffix]}; charset=utf-8"} if file.suffix in _TYPES else {}
        return web.FileResponse(file, headers=_BOARD_HEADERS | kind)
