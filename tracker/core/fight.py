"""The whole state of a fight, frozen.

These field names are the save format. Saves leave out defaults, so a default is always an empty value.
"""

from typing import Literal, Self

from msgspec import Struct, field

Id = int
"""Counted from 1 and never reused, so that renaming something breaks no reference to it."""
Spot = tuple[int, int]
"""A zone's column and row in the drawing."""
Mode = Literal["story", "zones"]
Side = Literal["pc", "ally", "foe"]
Until = Literal["start", "refresh", "end"]
Access = Literal["simple", "difficult", "climb", "fall"]
Hidden = Literal["in", "out", "both"]


class State(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Anything that is saved."""


class Sheet(State, frozen=True):
    """What one game records about a combatant. Each game has its own subclass."""

    def fresh(self) -> Self:
        """The sheet of a new copy: the same stats, with nothing spent."""
        return self


class Setup(State, frozen=True):
    game: str
    mode: Mode
    title: str = ""
    rules: dict[str, str] = field(default_factory=dict)


class Turns(State, frozen=True):
    round: int = 0
    active: Id | None = None
    serial: int = 0
    """Goes up whenever the turn passes."""
    delayed: tuple[Id, ...] = ()
    ended: bool = False

    @property
    def running(self) -> bool:
        return self.round > 0 and not self.ended


class HitPoints(State, frozen=True):
    now: int
    most: int


class Action(State, frozen=True):
    """A weapon or spell: the options of an attack or a casting, as they were typed."""

    name: str
    options: dict[str, str]

    def __str__(self) -> str:
        return " ".join(key if text == "yes" else f"{key}={text}" for key, text in self.options.items())


class Combatant(State, frozen=True):
    id: Id
    name: str
    side: Side
    kind: Literal["event", "object"] | None = None
    init: int | None = None
    secret: bool = False
    defeated: bool = False
    hp: HitPoints | None = None
    size: str = ""
    flying: bool = False
    special_vision: bool = False
    whereabouts: str = ""
    """The position in story mode. `zone` and `feature` are the position in zones mode."""
    zone: Id | None = None
    feature: Id | None = None
    had_turn: int = 0
    """The latest round whose turn is spent."""
    melee_received: tuple[int, int] | None = None
    """A round, and the melee attacks received in it."""

    @property
    def is_standing(self) -> bool:
        """A creature that is still in the fight."""
        return self.kind is None and not self.defeated

    def opposes(self, other: "Combatant") -> bool:
        return (self.side == "foe") != (other.side == "foe")


class Timing(State, frozen=True):
    until: Until
    anchor: Id
    turns: int
    """How many of the anchor's turns are still to start. At 0 the last of them is under way."""


class Effect(State, frozen=True):
    id: Id
    name: str
    bearers: tuple[Id, ...]
    holder: Id | None = None
    """The caster who keeps it going."""
    timing: Timing | None = None
    impairs: bool = False


class Zone(State, frozen=True):
    id: Id
    name: str
    spot: Spot
    pinned: bool = False
    """The GM chose the spot, so a new link does not move it."""
    secret: bool = False
    traits: tuple[str, ...] = ()
    lanes_toward: tuple[Id, ...] = ()
    """With none named, firing lanes run all round."""
    short_sight: bool = False


class Link(State, frozen=True):
    id: Id
    start: Id
    end: Id
    one_way: bool = False
    shut: bool = False
    blind: bool = False
    gap: bool = False
    secret: bool = False

    def beyond(self, zone: Id) -> Id:
        return self.end if zone == self.start else self.start


class Feature(State, frozen=True):
    id: Id
    name: str
    zone: Id
    access: Access
    secret: bool = False
    vantage: bool = False
    vantage_toward: tuple[Id, ...] = ()
    defensible: bool = False
    fortified: bool = False
    hidden: Hidden | None = None
    hindrance: int = 0
    hard_exit: bool = False


class Group(State, frozen=True):
    id: Id
    members: tuple[Id, ...]
    named: tuple[Id, ...] = ()
    """Those whom the GM named as protected."""
    forced: bool = False
    """The GM allowed more of them than the zone does."""


class Apart(State, frozen=True):
    """What the GM has said, in story mode, about the distance between two combatants."""

    id: Id
    pair: tuple[Id, Id]
    words: str
    far: bool = False


class Latest(State, frozen=True):
    """Who the latest area, check and attack were about."""

    caught: tuple[Id, ...] = ()
    passed: tuple[Id, ...] = ()
    failed: tuple[Id, ...] = ()
    targets: tuple[Id, ...] = ()
    roller: Id | None = None


class Counters(State, frozen=True):
    last_id: Id = 0
    copies: dict[str, int] = field(default_factory=dict)
    """The highest number given so far in each series, such as `goblin `."""


class Fight(State, frozen=True):
    """Each field is saved on its own when it changes, and each item of a dict too."""

    setup: Setup
    turns: Turns = Turns()
    order: tuple[Id, ...] = ()
    latest: Latest = Latest()
    counters: Counters = Counters()
    combatants: dict[Id, Combatant] = field(default_factory=dict)
    sheets: dict[Id, Sheet] = field(default_factory=dict)
    actions: dict[Id, tuple[Action, ...]] = field(default_factory=dict)
    effects: dict[Id, Effect] = field(default_factory=dict)
    zones: dict[Id, Zone] = field(default_factory=dict)
    links: dict[Id, Link] = field(default_factory=dict)
    features: dict[Id, Feature] = field(default_factory=dict)
    groups: dict[Id, Group] = field(default_factory=dict)
    apart: dict[Id, Apart] = field(default_factory=dict)

    @property
    def active(self) -> Combatant | None:
        return self.combatants.get(self.turns.active or 0)

    def progress(self) -> str:
        if self.turns.ended:
            return f"Ended in round {self.turns.round}"
        return f"Round {self.turns.round}" if self.turns.round else "Not started"

    def roster(self) -> list[Combatant]:
        """Everyone in turn order, then the objects, which have no turn."""
        objects = [who for who in self.combatants.values() if who.kind == "object"]
        return [self.combatants[who] for who in self.order] + objects

    def occupants(self, zone: Id) -> list[Combatant]:
        return [who for who in self.roster() if who.zone == zone]

    def features_of(self, zone: Id) -> list[Feature]:
        return [feature for feature in self.features.values() if feature.zone == zone]

    def feature_of(self, who: Combatant) -> Feature | None:
        return self.features.get(who.feature or 0)

    def effects_of(self, who: Combatant) -> list[Effect]:
        """Those borne and those held."""
        return [each for each in self.effects.values() if who.id in each.bearers or who.id == each.holder]

    def position(self, who: Combatant) -> str | None:
        """Where they are in the present mode, by name."""
        if self.setup.mode == "story":
            return who.whereabouts or None
        place = self.feature_of(who) or self.zones.get(who.zone or 0)
        return place.name if place else None
