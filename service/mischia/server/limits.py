"""What the transport allows one client. docs/limits.md explains each."""

MAX_BYTES = 4 * 2**20
"""The largest request that is read."""

MAX_FRAME_BYTES = 2 * MAX_BYTES
"""The largest message that is still answered. A larger one closes the connection."""

MAX_GREETING_BYTES = 4096
"""The largest message from a client that has not shown the key."""

RATE = 1000
BURST_SECONDS = 5

GREETING_SECONDS = 5.0
"""How long a connection may last without showing the key."""

UNREAD_SECONDS = 10.0
"""How long a client may go on asking while it reads no replies."""

SLOW_SECONDS = 0.25
"""The processor time after which a request is moved to a worker."""

HEAVY_SECONDS = 60.0
"""How long that client's further requests then go straight to the workers."""

WORK_SECONDS = 15.0
"""The most a request may take, its wait for a worker included. It is less than Socket.IO's ping timeout."""

WORKER_BYTES = 2**30
WORKERS = 4
