"""How the service was told to run, and what follows from that for one request."""

import ipaddress
from pathlib import Path

from aiohttp import web
from msgspec import Struct

from .. import address
from ..errors import UserError
from . import limits


class Settings(Struct, frozen=True):
    """`store` is the file of campaigns, and `host` the address to listen on."""

    key: str
    store: Path
    origins: tuple[str, ...] = ("*",)
    public_url: address.Address | None = None
    rate: int = limits.RATE
    host: str = "127.0.0.1"

    def __repr__(self) -> str:
        return "Settings(...)"  # The key stays out of tracebacks.

    def url(self, request: web.Request) -> address.Address:
        """The address that the client used. Its headers are trusted, since only it sees the result."""
        if self.public_url:
            return self.public_url

        def forwarded(name: str) -> str:
            return request.headers.get(f"X-Forwarded-{name}", "").partition(",")[0].strip()

        scheme, host = forwarded("Proto") or request.scheme, forwarded("Host") or request.host
        try:
            return address.parse(f"{scheme}://{host}/{forwarded('Prefix').strip('/')}")
        except UserError as error:
            raise web.HTTPBadRequest(text=f"Bad Host or X-Forwarded headers: {error}") from None

    def addresses(self, port: int) -> tuple[str, ...]:
        """Where another device may reach the service, the likeliest first. None if it listens on loopback."""
        import ifaddr

        if self.public_url:
            return (str(self.public_url),)
        hosts = [self.host.strip("[]")]
        if hosts[0] in ("0.0.0.0", "::"):
            own = (str(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4)
            usable = (ip for ip in own if not ipaddress.ip_address(ip).is_link_local)
            hosts = sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
        urls = (f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}" for host in hosts)
        return tuple(url for url in urls if not address.is_loopback(url))

    def allows(self, request: web.Request) -> bool:
        """Only browsers name an origin. The service's own, which is the board's, is always allowed."""
        origin = request.headers.get("Origin")
        if origin is None or "*" in self.origins or origin in self.origins:
            return True
        return origin in (self.url(request).origin, f"{request.scheme}://{request.host}")
