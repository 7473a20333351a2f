import logging

import pytest
import socketio

from mischia.server.app import create_app
from mischia.server.log import OneLine
from mischia.server.settings import Settings
from support.service import KEY


@pytest.fixture
def log(caplog):
    """The service's lines as they come, with one for each request."""
    caplog.set_level(logging.DEBUG, "mischia")
    lines, handler = [], logging.Handler()
    handler.emit = lambda record: lines.append(OneLine().format(record))
    logging.getLogger("mischia").addHandler(handler)
    yield lines
    logging.getLogger("mischia").removeHandler(handler)


@pytest.fixture
def serve(aiohttp_client, log, tmp_path):
    """Starts the service in this process, and gives an HTTP client for it."""
    return lambda **settings: aiohttp_client(
        create_app(Settings(KEY, tmp_path / "campaigns.sqlite", **settings))
    )


@pytest.fixture
async def http(serve):
    return await serve()


@pytest.fixture
async def connect(aiohttp_client):
    """Connects python-socketio's own client."""
    clients = []

    async def connect(http, **options):
        client = socketio.AsyncClient(
            serializer="msgpack", reconnection=False, handle_sigint=False, http_session=http.session
        )
        clients.append(client)
        await client.connect(str(http.make_url("")), transports=["websocket"], auth={"key": KEY}, **options)
        return client

    yield connect
    for client in clients:
        await client.disconnect()


@pytest.fixture
def engage():
    table = {"creatures": [{"id": "fighter", "side": "party"}, {"id": "ogre", "side": "foes"}]}
    event = {"type": "engage", "actor": "fighter", "target": "ogre"}
    return {"protocol": 1, "id": "first", "table": table, "event": event}
