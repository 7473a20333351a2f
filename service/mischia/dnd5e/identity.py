"""The stable key of an item. A name is the last resort, since it may be translated."""

import re
import unicodedata

from .catalogue.srd import identifiers
from .summaries import ItemSummary


def slug(name: str) -> str:
    """As dnd5e makes an identifier of a name."""
    plain = unicodedata.normalize("NFKD", re.sub(r"(?<=\w)[\\|/](?=\w)", "-", name)).lower()
    return "-".join(re.sub(r"[^a-z0-9\s_-]", "", plain).replace("-", " ").split())[:200]


def identifier_of(item: ItemSummary) -> str:
    own = (item.identifier or "").strip().lower()[:200]
    return own or identifiers().get(last_id(item.source)) or slug(item.name)


def last_id(uuid: object) -> str:
    """The id that a UUID such as `Compendium.dnd5e.spells.Item.<id>` ends in."""
    return uuid.rpartition(".")[2] if isinstance(uuid, str) else ""
