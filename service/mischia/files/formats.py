"""The documents in a JSON, JSON Lines or YAML file. Each is read alone, so a broken one spoils no other."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import rapidjson

from ..errors import Cause, Text, WordedError
from . import yaml_loader
from .text import MAX_BYTES, FileError, check_size, decode
from .yaml_loader import MAX_DEPTH, TOO_ALIASED, TOO_DEEP, LoadError

MAX_DOCUMENTS = 100_000
MAX_ERRORS = 100

_FENCE_OR_COMMENT_LINE = re.compile(r"\n(?:```| *//).*")
_NO_BREAK_SPACES = re.compile(r"(?:^|[:,-])[ \xa0]+", re.MULTILINE)
_YAML_DOCUMENT = re.compile(r"^(?=---(?:\s|$))", re.MULTILINE)
_JSON_FILE = re.compile(r'\s*(?:\[\s*)*(?:\{\s*["}]|[\[\]])')
_NEXT_RECORD = re.compile(r"\n(?=[^\s}\]])")  # before a line that is not indented and closes nothing
_NEXT_OBJECT = re.compile(r"(?<=\})[ \t]*\n(?=\n*\{)")  # between `}` and `{`, with no comma
_NAME = re.compile(r'^name: +(.{1,100})|"name"\s*:\s*"([^"\\]{1,100})"', re.MULTILINE)


@dataclass(slots=True)
class Document:
    """A value as JSON has them, its first line and its text. If it cannot be read, `error` says why."""

    value: Any
    line: int
    error: FileError | None = None
    text: str = field(default="", repr=False)

    def line_of(self, path: Sequence[str | int]) -> int:
        """The line of the value at a path such as `("steps", 2, "actor")`. It parses the text again."""
        return yaml_loader.line_of(self.text, self.line, path)


def documents(
    name: str, data: bytes, *, keep_going: bool = False, limit: int = MAX_BYTES
) -> Iterator[Document]:
    """Each document in a file, of which there is at least one.

    Raises FileError at the first that cannot be read. With `keep_going`, that one comes with its `error` set
    and the rest follow.
    """
    check_size(name, data, limit)
    text = _FENCE_OR_COMMENT_LINE.sub("\n", "\n" + decode(data, name))[1:]
    if text.strip() and not re.search("[!-~]", text):  # JSON and YAML cannot be written without ASCII.
        raise FileError(name, "", Cause("not_text"))
    count = errors = 0
    for count, document in enumerate(_Parser(name).parse(text), 1):
        if document.error and not keep_going:
            raise document.error
        errors += bool(document.error)
        if errors > MAX_ERRORS or count > MAX_DOCUMENTS:
            faults, total = Cause("faults", count=MAX_ERRORS), Cause("documents", count=MAX_DOCUMENTS)
            cause = Cause("rest_not_read", what=faults if errors > MAX_ERRORS else total)
            raise FileError(name, Cause("line", number=document.line), cause)
        yield document
    if not count:
        raise FileError(name, "", Cause("empty_file"))


@dataclass(slots=True)
class _Parser:
    """Parses one file, whose documents share the limit on aliases."""

    name: str
    aliased: int = 0

    def parse(self, text: str) -> Iterator[Document]:
        """The file's ending says which format it has. Failing that, JSON is told by how it starts."""
        name = self.name.lower()
        if name.endswith((".jsonl", ".ndjson")):
            return self._json(_NEXT_RECORD.split(text, MAX_DOCUMENTS))
        if not name.endswith((".yaml", ".yml")) and _JSON_FILE.match(text):
            return self._json(_NEXT_OBJECT.split(text, MAX_DOCUMENTS))
        return self._yaml(text)

    def _yaml(self, text: str) -> Iterator[Document]:
        line = 1
        if "\xa0" in text:  # Text copied from a web page has these where YAML needs plain spaces.
            text = _NO_BREAK_SPACES.sub(lambda found: found[0].replace("\xa0", " "), text)
        for piece in _YAML_DOCUMENT.split(text):
            try:
                value, self.aliased = yaml_loader.load("" if piece[:1] == "%" else piece, line, self.aliased)
            except LoadError as error:
                if error.message == TOO_ALIASED:
                    raise FileError(self.name, Cause("line", number=error.line), TOO_ALIASED) from None
                yield self._broken(piece, error.line, error.message)
            else:
                if value is not None:
                    yield self._document(value, piece, line)
            line += piece.count("\n")

    def _json(self, pieces: list[str]) -> Iterator[Document]:
        line = 1
        for piece in pieces:
            if written := piece.strip().removesuffix(","):
                yield self._json_document(written, line + piece.count("\n", 0, piece.index(written[0])))
            line += piece.count("\n") + 1

    def _json_document(self, piece: str, line: int) -> Document:
        try:
            return self._document(_read_json(piece), piece, line)
        except RecursionError:
            return self._broken(piece, line, TOO_DEEP)
        except WordedError as error:
            return self._broken(piece, line, error.message)
        except ValueError as error:
            place, _, problem = str(error).partition(": ")  # "Parse error at offset 12: Invalid value."
            before = piece.encode()[: int(place.split()[-1])].decode(errors="ignore").split("\n")
            cause = Cause("bad_json", problem=problem.removesuffix("."), column=len(before[-1]) + 1)
            return self._broken(piece, line + len(before) - 1, cause)

    def _document(self, value: Any, piece: str, line: int) -> Document:
        """The value as a document, unless it is nested too deep."""
        level: list[Any] = [[value]]
        for _ in range(MAX_DEPTH + 1):
            members = chain.from_iterable(each.values() if type(each) is dict else each for each in level)
            if not (level := [each for each in members if type(each) is dict or type(each) is list]):
                return Document(value, line, None, piece)
        return self._broken(piece, line, TOO_DEEP)

    def _broken(self, piece: str, line: int, cause: Text) -> Document:
        place = Cause("line", number=line)
        if named := _NAME.search(piece):
            place = Cause("named", place=place, name=named[1] or named[2])
        return Document(None, line, FileError(self.name, place, cause))


class _JsonReader(rapidjson.Decoder):
    """Takes each object as a list of pairs, to refuse a key that is given twice."""

    def start_object(self) -> list[tuple[str, Any]]:
        return []

    def end_object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        mapping = dict(pairs)
        if len(mapping) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise WordedError(Cause("given_twice", key=repr(key)))
        return mapping


_read_json = _JsonReader(
    number_mode=rapidjson.NM_NONE, parse_mode=rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS
)
