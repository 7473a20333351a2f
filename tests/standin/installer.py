"""Installing a module by its manifest's URL. The Foundry server does the fetching, not the GM's browser."""

import io
import json
import zipfile
from urllib.parse import urlsplit
from urllib.request import urlopen

TIMEOUT_SECONDS = 5
LOOPBACK = {"localhost", "127.0.0.1", "::1"}


class InstallError(Exception):
    pass


def install(manifest_url, modules, *, hosted=False):
    """Unpacks the module under `modules` and returns its folder. A `hosted` server is another computer."""

    def fetch(url):
        if urlsplit(url).scheme not in ("http", "https"):
            raise InstallError(f"{url} is not an absolute URL")
        if hosted and urlsplit(url).hostname in LOOPBACK:
            raise InstallError(f"nothing answers at {url} on the server's own computer")
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            return response.read()

    manifest = json.loads(fetch(manifest_url))
    with zipfile.ZipFile(io.BytesIO(fetch(manifest["download"]))) as archive:
        if "module.json" not in archive.namelist():
            raise InstallError("only a zip with the manifest at its root is known to work")
        archive.extractall(modules / manifest["id"])
    return modules / manifest["id"]
