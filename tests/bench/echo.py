"""The baseline: bare python-socketio, which sends each request back. Its argument is the options, in JSON."""

import json
import socket
import sys

import socketio
from aiohttp import web

server = socketio.AsyncServer(serializer="msgpack", **json.loads(sys.argv[1]))


@server.event
async def resolve(_sid, request):
    return request


app = web.Application()
server.attach(app)
listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
web.run_app(
    app,
    sock=listener,
    backlog=1024,
    access_log=None,
    shutdown_timeout=0.1,
    print=lambda _: print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True),
)
