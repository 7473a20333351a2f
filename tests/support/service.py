"""The real service, as a subprocess on a free loopback port."""

import contextlib
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

KEY = "a-key-for-tests"
COMMAND = (sys.executable, "-m", "mischia")


def environment(config, **more):
    """This process's environment without the user's settings. `config` keeps the key and the campaigns."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("MISCHIA_")}
    return kept | {"MISCHIA_CONFIG": str(config)} | more


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition was not met in time"
        time.sleep(0.02)
    return result


def with_limits(**limits):
    """A command for `Service` in which some of mischia.server.limits have other values."""
    patch = f"from mischia.server import limits; vars(limits).update({limits!r})"
    return (sys.executable, "-c", f"{patch}; from mischia.cli import main; raise SystemExit(main())")


def workers(pid=None):
    """The living worker processes of a service, or of one that runs in this process."""
    found = []
    for child in psutil.Process(pid).children():
        with contextlib.suppress(psutil.Error):
            found += [child] if "--multiprocessing-fork" in child.cmdline() else []
    return found


class Service:
    """`with Service("--origins", "http://a.test") as service:` gives `url`, `key`, `link` and `output`.

    With `key=None` it makes its own, in `config`. After `stop` or `kill`, `start` uses the same port.
    """

    def __init__(self, *flags, key=KEY, env=None, command=COMMAND):
        self._folder = tempfile.TemporaryDirectory(prefix="mischia-")
        self._log = Path(self._folder.name, "output")
        self._log.touch()
        self._command = [*command, "serve", *flags]
        self.config = Path(self._folder.name, "config")
        variables = {"MISCHIA_LOG": "requests"} | ({"MISCHIA_KEY": key} if key else {}) | (env or {})
        self.env = environment(self.config, **variables)
        self.key = key
        self.port = 0
        self.process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def link(self):
        """The board, with the key."""
        return f"{self.url}/#key={self.key}"

    @property
    def output(self):
        """All that it has printed and logged, over every start."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def wait_for(self, text):
        wait_until(lambda: text in self.output)

    def start(self):
        assert not self.running
        before = len(self.output)
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                env=self.env,
                cwd=self._folder.name,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

        def listening():
            assert self.running, f"the service did not start:\n{self.output[before:]}"
            return re.search(r"listening on \S+:(\d+)\s", self.output[before:])

        self.port = int(wait_until(listening, 60)[1])
        return self

    def stop(self):
        """Send SIGTERM, and return the exit status."""
        self.process.terminate()
        return self.process.wait(10)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        return self.start()

    def close(self):
        if self.process:
            self.kill()
        self._folder.cleanup()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()
