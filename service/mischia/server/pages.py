"""The HTTP side, which needs no key: health, the module's manifest and zip, and the board."""

import asyncio

from aiohttp import web

from . import bundle
from .answers import hello
from .connection import peer
from .log import Log
from .settings import Settings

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


class Pages:
    def __init__(self, settings: Settings, log: Log) -> None:
        self._settings = settings
        self._log = log

    async def health(self, request: web.Request) -> web.Response:
        """Any site may read this, so that a page can tell a refused origin from a service that is down."""
        facts = {"kind": "health", "service": "mischia", "origin_allowed": self._settings.allows(request)}
        return web.json_response(hello() | facts, headers=_FOR_ANY_SITE)

    async def manifest(self, request: web.Request) -> web.Response:
        self._log(f"{peer(request)} fetched the manifest")
        return web.json_response(bundle.manifest(str(self._settings.url(request))), headers=_FOR_ANY_SITE)

    async def archive(self, request: web.Request) -> web.Response:
        self._log(f"{peer(request)} fetched the module")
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
