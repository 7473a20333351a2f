"""Whether an activity is aimed at what its user can see (R42). A yes causes refusals, so doubt means no."""

from itertools import islice

from ..rules.ability import Ability
from . import prose
from .catalogue import srd
from .identity import is_spell
from .phrases import any_of
from .printed import is_follow_up
from .summaries import ItemSummary

OPENING = 4
"""A description says how it is aimed within so many sentences. Later ones tell of its other uses."""

_WITHIN = "(?:within|entro|a gittata|nella gittata)"
_SEEN = (
    r"(?:(?:you|it|she|he|the \S+(?: \S+)?(?<!that)(?<!who)(?<!and)|_) can see"
    r"|che …3 (?:in grado di|puo|puoi|possa|riesc\w+ a) vedere|che ved[aei])"
)
_SEEN_TARGET = any_of(
    rf"{_SEEN} …4 {_WITHIN}",
    rf"(?:choose|target|scegli\w*) …6 {_SEEN}",
    rf"{_WITHIN} (?:range|gittata|#|_) …5 {_SEEN}",
    rf"(?:point|space|one creature|punto|spazio) …2 {_SEEN}",
)
_NOT_AIMING = any_of(
    r"^(?:when(?! you do so)|whenever|trigger|if|while|quando|se|ogni volta|attivazione)",
    r"see or|or hear|vedere o|o (?:sentire|udire)",
)
_PLACE = any_of("space|spot|spazio")


def needs_sight(item: ItemSummary, ability: Ability) -> bool:
    """By its description. The SRD's items often come without one, and are listed."""
    if not is_aimed(item, ability):
        return False
    spell = is_spell(item)
    listed = ability.identifier in srd.needing_sight(spells=spell, rules=item.rules)
    return (listed and (spell or not item.text)) or says_so(item.text, ability)


def is_aimed(item: ItemSummary, ability: Ability) -> bool:
    """Whether this is the one activity that the description's choice of a target can be about."""
    if is_follow_up(item) or item.kind in ("check", "enchant", None):
        return False
    if ability.range == "self" and "teleport" not in ability.traits:
        return False
    others = {other.kind for other in item.others or ()} - {"check", "damage"}
    return item.type == "spell" or not (others or (item.kind == "damage" and item.others))


def says_so(html: str, ability: Ability) -> bool:
    """A teleport is aimed at a place: that its user must see the companions does not count."""
    return any(
        _SEEN_TARGET.search(sentence)
        and not _NOT_AIMING.search(sentence)
        and ("teleport" not in ability.traits or _PLACE.search(sentence))
        for _, sentence in islice(prose.sentences(html), OPENING)
    )
