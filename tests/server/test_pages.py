"""Health, the manifest, the zip and the board."""

import io
import json
import re
import zipfile

import pytest

from mischia import __version__
from mischia.address import parse
from mischia.server import bundle
from support.service import KEY

pytestmark = pytest.mark.usefixtures("bundles")


async def test_health_tells_any_site_whether_it_may_connect(serve):
    http = await serve(origins=("https://foundry.test",))
    for origin, allowed in [("https://foundry.test", True), ("https://other.test", False)]:
        response = await http.get("/health", headers={"Origin": origin})
        health = await response.json()
        assert response.headers["Access-Control-Allow-Origin"] == "*"
        assert (health["service"], health["protocol"], health["origin_allowed"]) == ("mischia", 1, allowed)


@pytest.mark.parametrize(
    ("headers", "url"),
    [
        ({"Host": "box.local:8420"}, "http://box.local:8420"),
        ({"Host": "[::1]:8420"}, "http://[::1]:8420"),
        ({"Host": "a.test:443", "X-Forwarded-Proto": "https"}, "https://a.test"),
        ({"X-Forwarded-Host": "a.test, inner", "X-Forwarded-Proto": "https, http"}, "https://a.test"),
        ({"Host": "a.test", "X-Forwarded-Prefix": "/games/mischia/"}, "http://a.test/games/mischia"),
    ],
)
async def test_the_manifest_names_the_address_that_it_was_asked_at(http, headers, url):
    manifest = await (await http.get("/module.json", headers=headers)).json()
    assert (manifest["id"], manifest["version"]) == ("mischia", __version__)
    assert (manifest["manifest"], manifest["download"]) == (f"{url}/module.json", f"{url}/module.zip")


async def test_a_host_that_is_none_is_refused(http):
    assert (await http.get("/module.json", headers={"X-Forwarded-Host": "<b>"})).status == 400


@pytest.mark.parametrize("root", ["", "/rules"], ids=["stripped", "kept"])
async def test_a_public_url_works_whether_the_proxy_strips_its_path_or_keeps_it(serve, connect, root):
    http = await serve(public_url=parse("https://a.test/rules/"))
    manifest = await (await http.get(f"{root}/module.json")).json()
    assert manifest["download"] == "https://a.test/rules/module.zip"
    assert (await http.get(f"{root}/page.js")).status == 200
    assert (await connect(http, socketio_path=f"{root}/socket.io")).connected
    assert (await http.get("/rules", allow_redirects=False)).headers["Location"] == "https://a.test/rules/"


async def test_the_zip_holds_the_manifest_and_all_that_it_names(http):
    manifest = await (await http.get("/module.json")).json()
    archive = zipfile.ZipFile(io.BytesIO(await (await http.get("/module.zip")).read()))
    assert json.loads(archive.read("module.json")) == manifest
    styles = [style if isinstance(style, str) else style["src"] for style in manifest["styles"]]
    for name in [*manifest["esmodules"], *styles, *(language["path"] for language in manifest["languages"])]:
        assert archive.read(name)
    shared = [name for name in archive.namelist() if name.startswith("chunk-") and name.endswith(".js")]
    loaded_by_a_player = [*manifest["esmodules"], *shared, *styles, manifest["languages"][-1]["path"]]
    assert sum(archive.getinfo(name).file_size for name in loaded_by_a_player) < 500_000
    assert b"socket.io-client" in archive.read("NOTICES.txt")
    assert not any(KEY.encode() in archive.read(name) for name in archive.namelist())


async def test_the_board_loads_only_its_own_files_by_relative_names(http):
    response = await http.get("/")
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assets = set(re.findall(r'(?:src|href)="(?:\./)?((?!data:)[^"]+)"', await response.text()))
    assert {name: (await http.get(f"/{name}")).content_type for name in assets} == {
        "page.js": "text/javascript",
        "page.css": "text/css",
    }


@pytest.mark.parametrize("path", ["/nothing", "/..%2f..%2f__init__.py", "/module/mischia.js", "/%00"])
async def test_nothing_else_is_served(http, path):
    assert (await http.get(path)).status == 404


async def test_a_checkout_that_is_not_built_says_how_to_build_it(http, monkeypatch, tmp_path):
    monkeypatch.setattr(bundle, "STATIC", tmp_path)
    for path in ("/", "/module.json", "/module.zip"):
        response = await http.get(path)
        assert response.status == 503
        assert "npm run build" in await response.text()
