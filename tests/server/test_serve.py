"""`mischia serve` and `mischia key`, as a person runs them."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from urllib.request import Request, urlopen

import aiohttp
import psutil
import pytest

from mischia.cli import key as keyfile
from mischia.client import Client, ServiceError
from support.service import COMMAND, Service, environment, wait_until, with_limits, workers
from support.wire import Wire, packed_event

FROZEN = Path(__file__).parent.parent / "frozen" / "key-1.json"
posix = pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes, signals or pty")


@pytest.fixture
def mischia(tmp_path):
    def run(*words, **variables):
        env = environment(tmp_path, **variables)
        return subprocess.run([*COMMAND, *words], env=env, capture_output=True, text=True, timeout=60)

    return run


def test_the_first_start_makes_a_key_that_lasts_and_is_never_logged(mischia):
    with Service(key=None) as service:
        key = mischia("key", "--config", str(service.config)).stdout.strip()
        assert len(key) == 32
        with Client(service.restart().url, key) as client:
            assert client.hello["kind"] == "hello"
        service.stop()
        assert key not in service.output
        assert all(text in service.output for text in (f"{service.url}/module.json", "3. ", "`mischia key`"))


@posix
def test_a_terminal_is_shown_the_key_and_a_link_with_it(tmp_path):
    screen, terminal = os.openpty()
    command = [*COMMAND, "serve", "--port", "0", "--key", "a b&c"]
    with subprocess.Popen(command, stdout=terminal, env=environment(tmp_path)) as process:
        os.close(terminal)
        shown = b""
        try:
            while b"Ctrl+C" not in shown:
                shown += os.read(screen, 4096)
        finally:
            process.terminate()
    os.close(screen)
    assert b"Key      a b&c" in shown and b"/#key=a%20b%26c" in shown


@posix
def test_the_key_file_is_private(tmp_path):
    file = keyfile.location(tmp_path / "new")
    keyfile.read_or_make(file)
    assert (file.stat().st_mode & 0o777, file.parent.stat().st_mode & 0o777) == (0o600, 0o700)


def test_services_that_start_together_agree_on_the_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(keyfile.read_or_make, [keyfile.location(tmp_path)] * 8))) == 1
    assert [file.name for file in tmp_path.iterdir()] == ["key.json"]


def test_the_frozen_key_file_opens_even_as_notepad_saves_it(tmp_path):
    file = Path(shutil.copy(FROZEN, tmp_path))
    assert keyfile.read(file) == "0123456789abcdef" * 2
    file.write_text(FROZEN.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert keyfile.read(file) == "0123456789abcdef" * 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": 2}', "newer"),
        ("", "damaged"),
        ("[]", "damaged"),
        ('{"version": 1, "key": " "}', "damaged"),
    ],
)
def test_a_key_file_that_cannot_be_used_is_left_alone(mischia, tmp_path, text, cause):
    (tmp_path / "key.json").write_text(text)
    result = mischia("serve", "--port", "0")
    assert result.returncode == 2 and cause in result.stderr
    assert (tmp_path / "key.json").read_text() == text


@pytest.mark.parametrize(
    ("words", "variables", "cause"),
    [
        (["--key", " "], {}, "the key must be"),
        (["--port", "99999"], {}, "from 0 to 65535"),
        ([], {"MISCHIA_PORT": "eighty"}, "'eighty' is not a whole number"),
        ([], {"MISCHIA_LOG": "loud"}, "'loud' is not problems or requests"),
        (["--origins", "ftp://a"], {}, "is not an address"),
        (["--host", "a..b", "--port", "0"], {}, "not an address of this computer"),
        (["--config", f"{FROZEN}/below"], {}, "another --config"),
    ],
)
def test_a_mistake_is_explained_without_a_traceback(mischia, words, variables, cause):
    result = mischia("serve", *words, **variables)
    assert result.returncode == 2 and cause in result.stderr and "Traceback" not in result.stderr


def test_a_port_in_use_is_one_line(mischia):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = mischia("serve", "--port", str(taken.getsockname()[1]))
    (line,) = result.stderr.splitlines()
    assert result.returncode == 2 and "the port is in use" in line


def test_flags_come_from_the_environment_and_the_default_is_loopback():
    env = {"MISCHIA_ORIGINS": "https://A.test/game, b.test:30000", "MISCHIA_PUBLIC_URL": "https://c.test/m"}
    with Service(env=env) as service:

        def allowed(origin):
            return json.load(urlopen(Request(f"{service.url}/m/health", headers={"Origin": origin})))[
                "origin_allowed"
            ]

        assert all(map(allowed, ["https://a.test", "http://b.test:30000", "https://c.test"]))
        assert not allowed("https://d.test")
        sockets = psutil.Process(service.process.pid).net_connections()
        assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]


def test_https_to_the_plain_port_leaves_no_traceback():
    with Service() as service:
        with pytest.raises(ServiceError, match="does not speak TLS"):
            Client(service.url.replace("http", "https"), service.key).__enter__()
        with socket.create_connection(("127.0.0.1", service.port)) as stray:
            stray.sendall(b"GET / HTTP/1.1\r\nbad header\r\n\r\n")
            assert b" 400 " in stray.recv(100)
        service.stop()
        assert "Traceback" not in service.output


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can cap another process")
def test_silent_connections_are_closed_and_a_lack_of_descriptors_passes():
    with Service(command=with_limits(SILENT_SECONDS=0.3)) as service, ExitStack() as stack:
        with Client(service.url, service.key) as client:
            process = psutil.Process(service.process.pid)
            process.rlimit(psutil.RLIMIT_NOFILE, (process.num_fds() + 10,) * 2)
            address = ("127.0.0.1", service.port)
            silent = [stack.enter_context(socket.create_connection(address, 30)) for _ in range(15)]
            silent[0].sendall(b"GET /health HTTP/1.1\r\nHost: never finish")
            assert {each.recv(1) for each in silent} == {b""}
            assert client.call("hello") == client.hello
        assert json.load(urlopen(f"{service.url}/health"))["kind"] == "health"
        service.stop()
        assert "Too many open files" in service.output


@posix
@pytest.mark.parametrize(("number", "busy"), [(signal.SIGTERM, True), (signal.SIGINT, False)])
async def test_a_signal_ends_it_cleanly_with_a_client_attached_and_a_worker_running(number, busy):
    with Service() as service:
        async with aiohttp.ClientSession() as session:
            wire = await Wire.join(session, service.key, service.url)
            await wire.call("hello", "x" * 2**17)
            (worker,) = workers(service.process.pid)
            if busy:
                await wire.socket.send_bytes(packed_event("survey", b"\xc0"))
                wait_until(lambda: worker.status() == psutil.STATUS_RUNNING)
            service.process.send_signal(number)
            assert service.process.wait(10) == 0
        assert service.output.endswith(" stopped\n") and "Error" not in service.output
        assert not worker.is_running()


@pytest.mark.parametrize(("setting", "logged"), [("", False), ("requests", True)])
def test_a_good_request_is_logged_only_if_asked_and_a_malformed_one_always(engage, setting, logged):
    with Service(env={"MISCHIA_LOG": setting}) as service, Client(service.url, service.key) as client:
        client.resolve(engage)
        client.resolve({"id": "bad"})
        assert ("resolve 'first' 'engage' -> done" in service.output) == logged
        assert "resolve 'bad' -> malformed invalid" in service.output


def test_serving_does_not_import_what_only_workers_need():
    code = "import sys, mischia.cli.serve, mischia.server.running; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "mischia.handlers.resolve" in loaded
    assert not {"shapely", "numpy", "pebble"} & set(loaded)
