"""The one place that reads people's files, as they really save and type them."""

from .errors import FileError
from .lengths import parse_area, parse_length
from .reading import MAX_BYTES, MAX_DEPTH, Document, documents, read
from .text import decode, printable

__all__ = [
    "MAX_BYTES",
    "MAX_DEPTH",
    "Document",
    "FileError",
    "decode",
    "documents",
    "parse_area",
    "parse_length",
    "printable",
    "read",
]
