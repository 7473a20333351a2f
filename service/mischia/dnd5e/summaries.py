"""dnd5e's own fields, as a client forwards them."""

from ..rules.record import Record


class ActorSummary(Record):
    pass


class ItemSummary(Record):
    pass
