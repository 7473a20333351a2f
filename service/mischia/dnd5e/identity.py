"""The stable key of an item. A name is the last resort, since it may be translated."""

import re
import unicodedata

from .summaries import ItemSummary


def slug(name: str) -> str:
    """As dnd5e makes an identifier of a name."""
    plain = unicodedata.normalize("NFKD", re.sub(r"(?<=\w)[\\|/](?=\w)", "-", name)).lower()
    return "-".join(re.sub(r"[^a-z0-9\s_-]", "", plain).replace("-", " ").split())[:200]


def identifier_of(item: ItemSummary) -> str:
    return (item.identifier or "").strip().lower()[:200] or slug(item.name)
