"""From bytes to text, whatever saved them."""

import codecs
import unicodedata

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """Text in UTF-8, UTF-16, UTF-32 or Windows-1252, with plain newlines and composed accents."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        encoding = _encoding(data)
        text = data.decode("cp1252" if encoding == "utf-8" else encoding, errors="replace")
    text = text.removeprefix("ï»¿").replace("\ufeff", "").rstrip("\x1a\x00")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:200]
    for zeros, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if zeros.count(0) * 2 > len(zeros):
            return encoding
    return "utf-8"
