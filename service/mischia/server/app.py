"""The service's routes."""

from urllib.parse import unquote

from aiohttp import web
from aiohttp.typedefs import Handler

from ..errors import UserError
from .log import Log
from .pages import Pages
from .settings import Settings
from .sockets import Sockets


def create_app(settings: Settings, log: Log) -> web.Application:
    """A proxy may strip the public URL's sub-path or keep it, so every route answers at both."""
    sockets, pages = Sockets(settings, log), Pages(settings, log)
    app = web.Application(middlewares=[_explain])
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
