"""The documents in a JSON, JSON Lines or YAML file. The content says which it is, not the file's name."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

from . import yaml_values
from .errors import FileError
from .text import decode
from .yaml_values import MAX_DEPTH, depth_of

MAX_BYTES = 64 * 2**20

_SPACE = re.compile(r"\s*")
_JSON_START = re.compile(r'\s*(?:\[\s*)*(?:\{\s*["}]|[\[\]])')
_NEXT_DOCUMENT = re.compile(r"\n(?=\{)")
_NAME = re.compile(r'"name"\s*:\s*"([^"\\]{1,100})"')


@dataclass(slots=True)
class Document:
    """A value as JSON has them, and the line it starts on. If it cannot be read, `error` says why."""

    value: Any
    line: int
    error: FileError | None = None
    _text: str = field(default="", repr=False)
    _first_line: int = field(default=1, repr=False)

    def line_of(self, path: Sequence[str | int]) -> int:
        """The line of the value at a path such as `("steps", 2, "actor")`, or of the nearest that holds it.

        It reads the text again, so it is for wording an error.
        """
        lines: dict[yaml_values.Path, int] = {}
        for line, _ in yaml_values.values("", self._text, lines):
            if line + self._first_line - 1 >= self.line:
                break
            lines.clear()
        found = (lines.get(tuple(path[:length])) for length in range(len(path), 0, -1))
        return next((line + self._first_line - 1 for line in found if line), self.line)


def read(path: Path | str, limit: int = MAX_BYTES) -> bytes:
    """A file's bytes, or a FileError. It reads no more than `limit` allows."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise FileError(str(path), "", getattr(error, "strerror", None) or str(error)) from None
    _check_size(str(path), data, limit)
    return data


def documents(
    name: str, data: bytes, *, keep_going: bool = False, limit: int = MAX_BYTES
) -> Iterator[Document]:
    """Each document in a file, of which there is at least one.

    Raises FileError at the first that cannot be read. With `keep_going`, that one comes with its `error` set
    and the rest follow.
    """
    _check_size(name, data, limit)
    text = decode(data)
    empty = True
    for document in _documents(name, text):
        if document.error and not keep_going:
            raise document.error
        empty = False
        yield document
    if empty:
        raise FileError(name, "", "the file is empty")


def _check_size(name: str, data: bytes, limit: int) -> None:
    if len(data) > limit:
        raise FileError(name, "", f"the file is larger than {limit / 2**20:g} MB")


def _documents(name: str, text: str) -> Iterator[Document]:
    if name.lower().endswith((".jsonl", ".ndjson")):
        yield from _json(name, text)
    elif _JSON_START.match(text):
        found = _json(name, text)
        first = next(found)
        # Hand-typed JSON, with a comment or a last comma, is often good YAML.
        lenient = list(_yaml(name, text)) if first.error and not _NEXT_DOCUMENT.search(text) else []
        if lenient and not any(document.error for document in lenient):
            yield from lenient
        else:
            yield first
            yield from found
    else:
        yield from _yaml(name, text)


def _yaml(name: str, text: str) -> Iterator[Document]:
    for line, value in yaml_values.values(name, text):
        yield (
            Document(None, line, value) if isinstance(value, FileError) else Document(value, line, None, text)
        )


def _json(name: str, text: str) -> Iterator[Document]:
    """Values one after another. After a broken one, reading resumes at the next line that opens an object."""
    start, line = 0, 1
    while (begin := _SPACE.match(text, start).end()) < len(text):  # type: ignore[union-attr]
        line += text.count("\n", start, begin)
        # A line of JSON Lines is read alone, so that a cut one cannot swallow the next.
        following = None if text[begin] == "[" else _NEXT_DOCUMENT.search(text, begin)
        piece = text[begin : following.start() if following else len(text)]
        try:
            value, length = _DECODER.raw_decode(piece)
            if piece[length:].strip(", \t\n"):
                raise json.JSONDecodeError("Unexpected text after the document", piece, length)
            if depth_of(value) > MAX_DEPTH:
                raise RecursionError
            yield Document(value, line, None, piece, line)
        except (ValueError, RecursionError) as error:
            yield Document(None, line, _json_error(name, piece, line, error))
        start = begin + len(piece)
        line += piece.count("\n")


def _json_error(name: str, piece: str, line: int, error: Exception) -> FileError:
    cause = f"it is nested more than {MAX_DEPTH} deep" if isinstance(error, RecursionError) else str(error)
    if isinstance(error, json.JSONDecodeError):
        line += error.lineno - 1
        cause = f"it is not valid JSON: {error.msg.removesuffix(' at')} (column {error.colno})"
    named = _NAME.search(piece)
    return FileError(name, f"line {line}" + (f" ({named[1]})" if named else ""), cause)


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise ValueError(f"{key!r} is given twice")
            seen.add(key)
    return mapping


def _not_a_number(word: str) -> NoReturn:
    raise ValueError(f"{word} is not a number")


_DECODER = json.JSONDecoder(object_pairs_hook=_unique, parse_constant=_not_a_number, strict=False)
