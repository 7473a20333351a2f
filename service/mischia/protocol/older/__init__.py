"""Reading a state of format 1 or 2."""

from .formats import Saved
from .upgrade import DamagedError, upgraded

__all__ = ["DamagedError", "Saved", "upgraded"]
