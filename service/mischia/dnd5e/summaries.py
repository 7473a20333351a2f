"""dnd5e's own fields, as a client forwards them.

A client copies prepared values and decides nothing. It leaves out whatever is null, false, blank or an empty
list, and sends a Set as a list. Lengths stay in dnd5e's units.
"""

from typing import Annotated

from msgspec import Meta

from ..rules.record import MAX_LIST, Name, Record
from .override import Override

MAX_TEXT = 6000
MAX_SIBLINGS = 30

Word = Annotated[str, Meta(max_length=200)]
Words = Annotated[tuple[Word, ...], Meta(max_length=MAX_LIST)]
Amount = Annotated[float, Meta(ge=-1e9, le=1e9)]
Value = Amount | Name | None
"""A number, or arithmetic as text with its `@` references already replaced."""
Level = Annotated[int, Meta(ge=0, le=99)]
Rating = Annotated[float, Meta(ge=0, le=999)]


class Measure(Record):
    """`value` and `units` of `activity.range`, `activity.duration` or `activity.teleport`."""

    value: Value = None
    units: Word | None = None


class Template(Record):
    """These keys of `activity.target.template`."""

    type: Word | None = None
    size: Value = None
    count: Value = None
    units: Word | None = None


class Affected(Record):
    """These keys of `activity.target.affects`."""

    type: Word | None = None
    count: Value = None
    choice: bool = False


class Weapon(Record):
    """A weapon's own fields. `value`, `long`, `reach` and `units` are those of `item.system.range`.

    `type` is `item.system.type.value`; `properties` and `mastery` are `item.system`'s. `mastered` is whether
    `item.system.masteryOptions` is not null. `overridden` is `activity.range.override || activity.isRider`.
    """

    type: Word | None = None
    value: Value = None
    long: Value = None
    reach: Value = None
    units: Word | None = None
    properties: Words = ()
    mastery: Word | None = None
    mastered: bool = False
    overridden: bool = False


class Sibling(Record):
    """Another activity of the same item. `earlier` is whether it is listed before the one summarised.

    `area` is whether it has a template. The rest are as in `ItemSummary`.
    """

    kind: Word | None = None
    activation: Word | None = None
    slotless: bool = False
    area: bool = False
    earlier: bool = False
    activity: Word | None = None
    label: Name = ""
    range: Measure | None = None
    template: Template | None = None


class ItemSummary(Record):
    """One activity of one item, prepared and scaled; or the item alone, if it has no activity.

    From the item: `identifier` is `system.identifier` (never the getter, which slugs a translated name),
    `source` is `_stats.compendiumSource`, `name` is for display, `type` is `type`, `rules` is
    `system.source.rules`, `override` is `flags.mischia.override`, and `weapon` is for the type `weapon`.
    `original` is `flags.babele.originalName`. `text` is the start of `system.description.value`, as HTML; the
    reading is checked against it, and it may be left out. `spell_range` is a spell's `system.range`.

    From the activity: `activity` is `id`, `kind` is `type`, `range` is `range`, `template` and `affects` are
    `target`'s, `duration` is `duration`, `concentration` is `duration.concentration`, and `attack` is
    `_source.attack.type.value`. `slotless` is whether `consumption.spellSlot` is false. `teleport` is
    dnd5e 6's `teleport`, if that has `override`. For a `cast` activity summarise the activity that casts
    `cachedSpell`, and for a `forward` its sibling. `label` is `_source.name`, `activation` is
    `activation.type`, and `others` are the item's other activities, sent even when there is none.

    Levels: for a spell, `level` is `activity.getRollData().item.level` and `base_level` is
    `item._source.system.level`; for a scroll, `flags.dnd5e.spellLevel`'s `value` and `base`. `granted` is the
    `level` of the advancement that `flags.dnd5e.advancementOrigin` names, or the key of its `value.added`
    that lists the item. `prerequisite` is `system.prerequisites.level`, and `requirements` is
    `system.requirements`.

    From the owner: `cr` is `system.details.cr`, and `features` is as in `ActorSummary`.
    """

    identifier: Word | None = None
    source: Name | None = None
    name: Name = ""
    type: Word | None = None
    rules: Word | None = None
    activity: Word | None = None
    kind: Word | None = None
    range: Measure | None = None
    template: Template | None = None
    affects: Affected | None = None
    duration: Measure | None = None
    concentration: bool = False
    attack: Word | None = None
    slotless: bool = False
    weapon: Weapon | None = None
    level: Level | None = None
    base_level: Level | None = None
    granted: Level | None = None
    prerequisite: Level | None = None
    requirements: Name | None = None
    cr: Rating | None = None
    features: Words = ()
    override: Override | None = None
    teleport: Measure | None = None
    original: Name | None = None
    label: Name = ""
    activation: Word | None = None
    others: Annotated[tuple[Sibling, ...], Meta(max_length=MAX_SIBLINGS)] | None = None
    text: Annotated[str, Meta(max_length=MAX_TEXT)] = ""
    spell_range: Measure | None = None

    @property
    def has_area(self) -> bool:
        """Whether any of the item's activities has a template."""
        return bool(self.template and self.template.type) or any(other.area for other in self.others or ())


class Speeds(Record):
    """Speeds in the actor's `units`. Leave out those that are 0."""

    walk: Value = None
    fly: Value = None
    swim: Value = None
    climb: Value = None
    burrow: Value = None


class Change(Record):
    """An effect's change whose key starts with `system.attributes.movement.`; `key` is the rest of it.

    `mode` is the change's `type` if it has one (v14), else its numeric `mode`. `value` is
    `dnd5e.utils.simplifyBonus(change.value, actor.getRollData())`. A custom change to `all`, which is DAE's,
    is text that keeps its leading `+`, `-`, `*` or `/`.
    """

    key: Word
    mode: Annotated[int, Meta(ge=-1000, le=1000)] | Word = 0
    value: Value = None


class Effect(Record):
    """One of `actor.appliedEffects`, or an owned item that has an override or an aura.

    `source` is the `system.identifier` of the item it comes from (the effect's parent, or the item behind its
    `origin`), else the effect's id. `name` is for display. `override` is that item's flag, if any.
    """

    source: Word
    name: Name = ""
    changes: Annotated[tuple[Change, ...], Meta(max_length=MAX_LIST)] = ()
    override: Override | None = None


Effects = Annotated[tuple[Effect, ...], Meta(max_length=MAX_LIST)]


class ActorSummary(Record):
    """An actor. A plain goblin is `{base: {walk: 30}, now: {walk: 30}, cr: 0.25, hp: 7, hp_left: 7}`.

    With `movement` for `system.attributes.movement`: `now` is `movement.speeds ?? movement`. `base` is, for
    each speed, the same in `actor._source`, or else in `movement.fromSpecies`, through `simplifyBonus`.
    `units`, `hover` and `ignores` (`ignoredDifficultTerrain`) are `movement`'s; `units` may be left out
    for `ft`.

    `exhaustion`, `hp` (`hp.max`), `hp_left` (`hp.value`) and `failures` (`death.failure`) are
    `system.attributes`'; send the hit points even when they are 0. `legacy` is whether
    `dnd5e.settings.rulesVersion` is `legacy`. `immune` is `system.traits.ci.value`.
    `cr` is `system.details.cr`. `type` is `actor.type`, and may be left out for `npc`. `levels` pairs each
    key of `actor.classes` with its `system.levels`. `summon` is the identifier, or else the name, of the item
    at `flags.dnd5e.summon.origin`. `size` is `system.traits.size`.

    `sense_ranges` pairs each key of `senses.ranges ?? senses` with its value, if that is a number above 0.
    `sense_units` is `senses.units`, and may be left out for `ft`. `senses` names those of unknown range.

    Two files in `dnd5e/catalogue/` keep the lists short. `features` are the identifiers or names of owned
    items, their effects not suppressed, that may be keys of `features.json`; one may end in its edition, as
    in `sharpshooter-2024`. `effects` are the applied effects that change movement, or whose `source` may be a
    key of `effects.json`, or whose item's override has `effect`. `items` are the owned items whose override
    has `owner`, and those `features` that have an aura, for their names.
    """

    base: Speeds = Speeds()
    now: Speeds | None = None
    units: Word | None = None
    hover: bool = False
    ignores: Words = ()
    exhaustion: Level = 0
    legacy: bool = False
    immune: Words = ()
    senses: Words = ()
    sense_ranges: Annotated[tuple[tuple[Word, Amount], ...], Meta(max_length=MAX_LIST)] = ()
    sense_units: Word | None = None
    size: Word | None = None
    cr: Rating | None = None
    hp: Amount | None = None
    hp_left: Amount | None = None
    failures: Level = 0
    type: Word | None = None
    levels: Annotated[tuple[tuple[Word, Level], ...], Meta(max_length=MAX_LIST)] = ()
    summon: Word | None = None
    features: Words = ()
    effects: Effects = ()
    items: Effects = ()
