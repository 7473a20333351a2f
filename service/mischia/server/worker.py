"""A process that answers heavy requests one at a time, until the service closes its input."""

import contextlib
import signal
import struct
import sys

from . import limits
from .answers import answer
from .log import Journal

HEADER = struct.Struct("!II")
"""The sizes of a message's two parts: event and request on the way in, reply and summary on the way out."""


def frame(first: bytes, second: bytes) -> bytes:
    return HEADER.pack(len(first), len(second)) + first + second


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the service, which then ends its workers.
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):  # macOS refuses, and a lower cap may be in force.
            resource.setrlimit(resource.RLIMIT_AS, (limits.WORKER_BYTES, limits.WORKER_BYTES))
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    Journal()
    while len(header := requests.read(HEADER.size)) == HEADER.size:
        event, packed = map(requests.read, HEADER.unpack(header))
        reply, summary = answer(event.decode(), packed)
        replies.write(frame(reply, summary.encode()))
        replies.flush()


if __name__ == "__main__":
    main()
