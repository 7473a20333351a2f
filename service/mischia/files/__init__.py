"""The one place that reads people's files, as they really save and type them."""

from ..dnd5e.lengths import parse_area, parse_length
from ..errors import printable
from .errors import FileError
from .reading import MAX_BYTES, MAX_DOCUMENTS, Document, documents, read
from .text import decode
from .yaml_values import MAX_DEPTH

__all__ = [
    "MAX_BYTES",
    "MAX_DEPTH",
    "MAX_DOCUMENTS",
    "Document",
    "FileError",
    "decode",
    "documents",
    "parse_area",
    "parse_length",
    "printable",
    "read",
]
