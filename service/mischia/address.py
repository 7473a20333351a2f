"""A web address as a person types it."""

import ipaddress
import re
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from .errors import UserError

_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}
_USUAL_PORTS = {"http": 80, "https": 443}
_ROUTE = re.compile(r"/(module\.json|module\.zip|health|socket\.io|index\.html)?/*$")


class Address(NamedTuple):
    """`origin` is spelt as browsers send it. `path` is empty, or a sub-path with no slash at its end."""

    origin: str
    path: str

    def __str__(self) -> str:
        return self.origin + self.path


def parse(text: str) -> Address:
    """Read an address. The scheme may be left out, and the printed link or the manifest's URL will do."""
    text = text.strip().partition("#")[0]
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        scheme, port = _SCHEMES[parts.scheme], parts.port
        host = (parts.hostname or "").encode("idna").decode()
        path = quote(_ROUTE.sub("", parts.path), safe="/%:@!$&'()*+,;=")
    except (KeyError, ValueError):
        host = ""
    if not re.fullmatch(r"[\w.:-]+", host):
        raise UserError(
            f"{text!r} is not an address such as http://localhost:8420 or https://example.org/mischia"
        )
    host = f"[{host}]" if ":" in host else host
    return Address(f"{scheme}://{host}" + ("" if port in (None, _USUAL_PORTS[scheme]) else f":{port}"), path)


def is_loopback(url: str) -> bool:
    """Whether only this computer can reach it."""
    host = urlsplit(url).hostname or ""
    try:
        found = ipaddress.ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return found.is_loopback or found.is_unspecified
