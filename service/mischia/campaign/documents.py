"""A campaign as documents on shelves, and its undo.

A click keeps a copy of each document that it changes. Undo swaps the copies with the documents, and Redo
swaps them back. So whatever is kept on a shelf is undone with no more code.
"""

import sqlite3
import time
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, Literal, Self, TypeVar, cast

import msgspec

from ..host.labels import Label
from ..rules.record import Record
from .store import DamagedError, new_id

T = TypeVar("T")

UNDO_DEPTH = 200
_REMEMBERED_REQUESTS = 1000
_RETRACED_LINES = 20

Way = Literal["undo", "redo"]


@dataclass(frozen=True)
class Shelf(Generic[T]):
    """Documents of one type, each under an id. A shelf that holds only one uses the empty id."""

    name: str
    type: type[T]
    undoable: bool = True

    def packed(self, value: T) -> bytes:
        data = zlib.compress(msgspec.json.encode(value), 1)
        _read_from(self, data)  # What could not be read again is never written.
        return data

    def unpacked(self, data: bytes) -> T:
        try:
            return cast(T, _read_from(self, data))
        except (zlib.error, msgspec.MsgspecError, TypeError, UnicodeError):
            raise DamagedError from None


@lru_cache(maxsize=16)
def _read_from(shelf: Shelf[Any], data: bytes) -> object:
    """One click reads its fight several times. All readers share the value, so none may change it."""
    return msgspec.json.decode(zlib.decompress(data), type=shelf.type)


class Retraced(Record):
    """What Undo or Redo has taken since the last click."""

    way: Way
    step: Label


RETRACED = Shelf("retraced", tuple[Retraced, ...], undoable=False)
_LABELS = Shelf("label", Label)


class Campaign:
    """One campaign, for the length of one transaction."""

    def __init__(self, db: sqlite3.Connection, id: str, name: str, invite: str, stamp: str = "") -> None:
        self.id, self.name, self.invite, self.stamp = id, name, invite, stamp
        self._db = db
        self._before: dict[tuple[str, str], bytes | None] = {}

    @classmethod
    def find(cls, db: sqlite3.Connection, by: Literal["id", "invite"], value: str) -> Self | None:
        row = db.execute(f"SELECT id, name, invite, stamp FROM campaigns WHERE {by} = ?", [value]).fetchone()
        return cls(db, *row) if row else None

    @classmethod
    def create(cls, db: sqlite3.Connection, id: str, name: str) -> Self:
        campaign = cls(db, id, name, new_id())
        db.execute("INSERT INTO campaigns (id, name, invite) VALUES (?, ?, ?)", [id, name, campaign.invite])
        return campaign

    def delete(self) -> None:
        self._sql("DELETE FROM campaigns WHERE id = ?1")

    def _sql(self, statement: str, *values: object) -> sqlite3.Cursor:
        """`?1` is the campaign."""
        return self._db.execute(statement, (self.id, *values))

    # Documents

    def get(self, shelf: Shelf[T], id: str = "") -> T | None:
        data = self._read(shelf.name, id)
        return None if data is None else shelf.unpacked(data)

    def all(self, shelf: Shelf[T]) -> dict[str, T]:
        query = "SELECT id, value FROM documents WHERE campaign = ?1 AND shelf = ? ORDER BY rowid"
        return {id: shelf.unpacked(data) for id, data in self._sql(query, shelf.name).fetchall()}

    def ids(self, shelf: Shelf[Any]) -> list[str]:
        return [
            id
            for (id,) in self._sql("SELECT id FROM documents WHERE campaign = ?1 AND shelf = ?", shelf.name)
        ]

    def put(self, shelf: Shelf[T], value: T | None, id: str = "") -> None:
        """None takes the document away."""
        old, new = self._read(shelf.name, id), None if value is None else shelf.packed(value)
        if old != new:
            self._write(shelf.name, id, new)
            if shelf.undoable:
                self._before.setdefault((shelf.name, id), old)

    def _read(self, shelf: str, id: str) -> bytes | None:
        query = "SELECT value FROM documents WHERE campaign = ?1 AND shelf = ? AND id = ?"
        row = self._sql(query, shelf, id).fetchone()
        return row[0] if row else None

    def _write(self, shelf: str, id: str, data: bytes | None) -> None:
        if data is None:
            self._sql("DELETE FROM documents WHERE campaign = ?1 AND shelf = ? AND id = ?", shelf, id)
        else:
            upsert = "ON CONFLICT (campaign, shelf, id) DO UPDATE SET value = excluded.value"
            self._sql(f"INSERT INTO documents VALUES (?1, ?, ?, ?) {upsert}", shelf, id, data)

    # Undo

    def click(self, label: Label | None) -> None:
        """Make what was put since the last call one thing to undo. With no label, it cannot be undone."""
        before, self._before = self._before, {}
        if not (before and label):
            return
        query = "SELECT coalesce(max(number), 0) + 1 FROM clicks WHERE campaign = ?1 AND NOT undone"
        (number,) = self._sql(query).fetchone()
        for table, column in (("clicks", "number"), ("others", "click")):
            self._sql(f"DELETE FROM {table} WHERE campaign = ?1 AND {column} >= ?", number)
            self._sql(f"DELETE FROM {table} WHERE campaign = ?1 AND {column} <= ?", number - UNDO_DEPTH)
        self._sql("INSERT INTO clicks VALUES (?1, ?, ?, 0)", number, _LABELS.packed(label))
        for (shelf, id), data in before.items():
            self._sql("INSERT INTO others VALUES (?1, ?, ?, ?, ?)", number, shelf, id, data)
        self.put(RETRACED, None)

    def next_to(self, way: Way) -> tuple[int, Label] | None:
        """The click that Undo or Redo would take."""
        which = "NOT undone ORDER BY number DESC" if way == "undo" else "undone ORDER BY number"
        row = self._sql(
            f"SELECT number, label FROM clicks WHERE campaign = ?1 AND {which} LIMIT 1"
        ).fetchone()
        return (row[0], _LABELS.unpacked(row[1])) if row else None

    def retrace(self, way: Way) -> None:
        if (found := self.next_to(way)) is None:
            return
        number, label = found
        query = "SELECT shelf, id, value FROM others WHERE campaign = ?1 AND click = ?"
        for shelf, id, data in self._sql(query, number).fetchall():
            self._sql("REPLACE INTO others VALUES (?1, ?, ?, ?, ?)", number, shelf, id, self._read(shelf, id))
            self._write(shelf, id, data)
        self._sql("UPDATE clicks SET undone = NOT undone WHERE campaign = ?1 AND number = ?", number)
        self.put(RETRACED, (*(self.get(RETRACED) or ()), Retraced(way, label))[-_RETRACED_LINES:])

    # The steps of its fights. Those past a fight's `played` are there for Redo.

    def write_steps(self, fight: str, first: int, steps: Iterable[object]) -> None:
        self._sql("DELETE FROM steps WHERE campaign = ?1 AND fight = ? AND number >= ?", fight, first)
        rows = (
            (self.id, fight, n, msgspec.json.encode(step).decode()) for n, step in enumerate(steps, first)
        )
        self._db.executemany("INSERT INTO steps VALUES (?, ?, ?, ?)", rows)

    def steps(self, fight: str, last: int) -> list[Any]:
        query = "SELECT value FROM steps WHERE campaign = ?1 AND fight = ? AND number <= ? ORDER BY number"
        return [msgspec.json.decode(text) for (text,) in self._sql(query, fight, last)]

    def sweep_steps(self) -> None:
        """Forget the steps of fights that not even Undo can bring back."""
        kept = " UNION ".join(
            f"SELECT id FROM {table} WHERE campaign = ?1" for table in ("documents", "others")
        )
        self._sql(f"DELETE FROM steps WHERE campaign = ?1 AND fight NOT IN ({kept})")

    # Requests

    def has_done(self, request: str) -> bool:
        return bool(self._sql("SELECT 1 FROM requests WHERE campaign = ?1 AND id = ?", request).fetchone())

    def finish(self, request: str) -> None:
        """Note that the request is done, and renew the stamp so that every browser is shown the result."""
        assert not self._before, "every change is part of a click"
        update = "UPDATE campaigns SET name = ?2, invite = ?3, stamp = ?4, used = ?5 WHERE id = ?1"
        if self._sql(update, self.name, self.invite, new_id(), time.time()).rowcount:
            (last,) = self._sql(
                "SELECT coalesce(max(number), 0) FROM requests WHERE campaign = ?1"
            ).fetchone()
            self._sql("INSERT INTO requests VALUES (?1, ?, ?)", last + 1, request)
            self._sql("DELETE FROM requests WHERE campaign = ?1 AND number <= ?", last - _REMEMBERED_REQUESTS)
