"""What the transport allows one client. docs/reference/limits.md explains each."""

MAX_BYTES = 4 * 2**20  # of a request
MAX_PAGE_BYTES = 8 * MAX_BYTES  # of a reply to the page
MAX_FRAME_BYTES = 2 * MAX_BYTES  # A larger message is not even refused: the connection closes.
MAX_TEXT = 4096  # characters that are read of a text message

RATE = 1000  # requests a second
PLAYER_RATE = 20
PLAYER_BYTES = 2**18  # of a request by the players' link
BURST_SECONDS = 5

SILENT_SECONDS = 15.0  # for a TCP connection to send an HTTP request
GREETING_SECONDS = 5.0  # for a websocket to show the key

WORK_SECONDS = 15.0  # for a worker's answer, the wait for the worker included
WORKERS = 4
WORKER_BYTES = 2**30
WORKER_IDLE_SECONDS = 600
