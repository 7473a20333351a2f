"""dnd5e's items and actors in the rules' terms. Live play and `mischia convert` both decide here."""

from .abilities import ability_of, complete
from .creatures import describe
from .errors import FieldError

__all__ = ["FieldError", "ability_of", "complete", "describe"]
