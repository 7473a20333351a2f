"""The SQLite file. A file that is damaged, or that a newer Mischia wrote, is never written to."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import Cause, UserError

FILE = "campaigns.sqlite"
VERSION = 1
"""Of the tables below, and of the documents in them."""

_MISCHIA = int.from_bytes(b"Msch")
_WAIT_SECONDS = 5

_TABLES = (
    "store (id TEXT NOT NULL)",
    # `stamp` is renewed by every change, and `invite` is the secret in the players' link.
    "campaigns (id TEXT PRIMARY KEY, name TEXT NOT NULL, invite TEXT UNIQUE NOT NULL, stamp TEXT, used REAL)",
    "documents ({campaign}, shelf TEXT, id TEXT, value BLOB NOT NULL, PRIMARY KEY (campaign, shelf, id))",
    # A fight's row 0 is how it was set up, and each later one a step, as in a scenario file.
    "steps ({campaign}, fight TEXT, number INT, value TEXT NOT NULL, PRIMARY KEY (campaign, fight, number))",
    "clicks ({campaign}, number INT, label BLOB, undone INT, PRIMARY KEY (campaign, number))",
    # Each document that a click changed, as it is on the other side of that click.
    "others ({campaign}, click INT, shelf TEXT, id TEXT, value BLOB,"
    " PRIMARY KEY (campaign, click, shelf, id))",
    "requests ({campaign}, number INT, id TEXT, PRIMARY KEY (campaign, number), UNIQUE (campaign, id))",
    # What browsers had stored, and the campaign that each became.
    "taken (digest TEXT PRIMARY KEY, campaign TEXT NOT NULL)",
)
_OF_A_CAMPAIGN = "campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE"


class StoreError(UserError):
    """The file cannot be used. Nothing was changed."""

    def __init__(self, message: Cause) -> None:
        super().__init__(message)
        self.message = message


class DamagedError(Exception):
    """The file, or a document in it, is not as Mischia wrote it."""


def new_id() -> str:
    return secrets.token_urlsafe(12)


class Store:
    """It opens the file when it is first needed, and afresh after a failure. Use it from one thread."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self._db: sqlite3.Connection | None = None

    @contextmanager
    def transaction(self, *, writes: bool) -> Iterator[sqlite3.Connection]:
        """What it wrote is on the disk when it ends. Raises StoreError."""
        with self.connection() as db, db:
            db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            _check_version(db, self.file)
            yield db

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        try:
            with explained(self.file):
                yield self._db or self._open()
        except StoreError as error:
            if error.message.code != "store_full":  # On a full disk it can be read, and not opened again.
                self.close()
            raise

    def stamps(self) -> dict[str, str]:
        with self.transaction(writes=False) as db:
            return dict(db.execute("SELECT id, stamp FROM campaigns"))

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def _open(self) -> sqlite3.Connection:
        self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.file.exists():
            self.file.touch(mode=0o600)
        db = self._db = sqlite3.connect(self.file, _WAIT_SECONDS, isolation_level=None)
        if _is_blank(db):
            _create(db)
        check(db, self.file)
        for setting in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            db.execute(f"PRAGMA {setting}")
        return db


@contextmanager
def explained(file: Path) -> Iterator[None]:
    """Turn each way in which the file can fail into a StoreError."""
    try:
        yield
    except DamagedError:
        raise StoreError(Cause("store_damaged", file=str(file))) from None
    except OSError as error:
        raise StoreError(Cause("store_unusable", file=str(file), why=error.strerror)) from None
    except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
        raise  # These are faults of ours.
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise StoreError(Cause("store_damaged", file=str(file))) from None
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise StoreError(Cause("store_full", file=str(file))) from None
        raise StoreError(Cause("store_unusable", file=str(file), why=str(error))) from None


def check(db: sqlite3.Connection, file: Path) -> None:
    """Refuse all but a sound file of ours, of a version that we know."""
    if _pragma(db, "application_id") != _MISCHIA:
        raise DamagedError
    _check_version(db, file)
    if _pragma(db, "quick_check(1)") != "ok":
        raise DamagedError


def _check_version(db: sqlite3.Connection, file: Path) -> None:
    if db.execute("PRAGMA user_version").fetchone()[0] > VERSION:
        raise StoreError(Cause("store_newer", file=str(file)))


def _is_blank(db: sqlite3.Connection) -> bool:
    return not (_pragma(db, "schema_version") or _pragma(db, "user_version"))


def _create(db: sqlite3.Connection) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        if _is_blank(db):  # Another process may have come first.
            for table in _TABLES:
                db.execute(f"CREATE TABLE {table.format(campaign=_OF_A_CAMPAIGN)}")
            db.execute("INSERT INTO store VALUES (?)", [new_id()])
            db.execute(f"PRAGMA application_id = {_MISCHIA}")
            db.execute(f"PRAGMA user_version = {VERSION}")


def _pragma(db: sqlite3.Connection, name: str) -> object:
    return db.execute(f"PRAGMA {name}").fetchone()[0]
