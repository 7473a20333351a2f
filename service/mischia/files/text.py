"""From a path to text: finding files, reading their bytes and decoding them."""

import os
import re
import unicodedata
from collections.abc import Container
from pathlib import Path

from ..errors import Cause, Joined, Text, UserError, WordedError

MAX_BYTES = 64 * 2**20

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_NEWLINE = re.compile(r"\r\r?\n|\r")
_LEVELDB_MARK = "CURRENT"
_LEVELDB_FILE = re.compile(r"CURRENT|MANIFEST-[0-9]+|[0-9]{6,}\.(ldb|log)")
_PASSED_OVER = (".", "~$")  # Hidden files and folders, and the lock files of editors and of Office.


class FileError(UserError, WordedError):
    """`place` is such as `line 12` or `step 3`, or blank for the whole file."""

    def __init__(self, file: str, place: Text, cause: Text) -> None:
        super().__init__(Joined(": ", (file, place, cause)))
        self.file, self.place, self.cause = file, place, cause


def walk(path: Path | str, suffixes: Container[str]) -> list[str]:
    """The files below a folder that have one of the suffixes, sorted; or the path itself if it is no folder.

    A folder that cannot be listed is included, so that `read` reports it. So is a file of a packed one.
    """
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir can raise)
        return [str(path)]
    found: list[Path] = []
    for root, folders, names in os.walk(path, onerror=lambda error: found.append(Path(error.filename))):
        folders[:] = [name for name in folders if not name.startswith(_PASSED_OVER)]
        if _LEVELDB_MARK in names and any(name.startswith("MANIFEST-") for name in names):
            found.append(Path(root, _LEVELDB_MARK))
        visible = (Path(root, name) for name in names if not name.startswith(_PASSED_OVER))
        found.extend(filter(os.path.isfile, (file for file in visible if file.suffix.lower() in suffixes)))
    if not found:
        raise FileError(str(path), "", Cause("empty_folder"))
    return [str(file) for file in sorted(found)]


def read(path: Path | str, limit: int = MAX_BYTES) -> bytes:
    """A file's bytes, or a FileError. It reads no more than `limit` allows."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise FileError(str(path), "", getattr(error, "strerror", None) or str(error)) from None
    if _LEVELDB_FILE.fullmatch(Path(path).name):
        raise FileError(str(Path(path).parent), "", Cause("leveldb"))
    check_size(str(path), data, limit)
    return data


def check_size(name: str, data: bytes, limit: int) -> None:
    if len(data) > limit:
        raise FileError(name, "", Cause("file_too_large", megabytes=limit / 2**20))


def decode(data: bytes, name: str = "") -> str:
    """Text with plain newlines and composed accents, and without byte-order or end-of-file marks."""
    from chardet import detect  # Not needed to start the service, and slow to load.

    encoding = detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    if encoding is None:
        raise FileError(name, "", Cause("not_text"))
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise FileError(name, "", Cause("bad_encoding")) from None
    text = _NEWLINE.sub("\n", text).replace("\ufeff", "").rstrip("\x1a\x00")
    return unicodedata.normalize("NFC", text)
