"""What the rules ask of a map that has tokens on it."""

from collections.abc import Collection


class Layout:
    """This one is for a table with no tokens, and so knows nothing. The canvas has one that does."""

    def doorkeepers(self) -> dict[tuple[str, str], list[str]]:
        """For a zone of the map and one beyond it, those whose tokens fill a doorway there (R40)."""
        return {}

    def goes_round(self, mover: str, zone: str, beyond: str, guards: Collection[str]) -> bool:
        """Whether the mover takes another doorway between the two zones than those that the guards fill."""
        return False

    def is_drawn(self, zone: str, beyond: str) -> bool:
        """Whether the map shows the way between two zones, so that a token can stand in it."""
        return False

    def has_door(self, zone: str, beyond: str) -> bool:
        """Whether every way between two zones of the map is a door."""
        return False

    def at_edge(self, creature: str, beyond: str, mover: str) -> bool:
        """Whether the mover can stand beside the creature while it stays in the zone beyond (R39)."""
        return False

    def hides(self, watcher: str, creature: str) -> bool:
        """Whether walls hide the whole of the creature's token from the watcher's (R41)."""
        return False

    def looks_across(self, watcher: str, creature: str, link: tuple[str, ...]) -> bool:
        """Whether every line from the watcher's token to the creature's passes the way between two zones."""
        return False
