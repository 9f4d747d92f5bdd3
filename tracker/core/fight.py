"""The whole state of a fight, frozen.

These field names are the save format. Saves leave out defaults, so a default is always an empty value.
"""

from collections.abc import Callable, Container, Iterable, Mapping
from typing import Literal, Self

from msgspec import Struct, field

from tracker.core.caching import remembering_latest
from tracker.core.grid.cells import Block, Cell
from tracker.core.structs import replace

Id = int
"""Counted from 1 and never reused, so that renaming something breaks no reference to it."""
Spot = tuple[int, int]
"""A zone's column and row in the drawing."""
ModeName = Literal["story", "zones", "grid"]
Side = Literal["pc", "ally", "foe"]
Until = str
"""A moment in a turn: "start", "end", or the game's `upkeep` in lower case."""
Access = Literal["simple", "difficult", "climb", "fall"]
Concealment = Literal["in", "out", "both"]
ShapeName = Literal["burst", "cone", "line", "cube", "sphere", "cylinder"]
Familiarity = Literal["own", "open", "closed"]
"""How much a player may know of a combatant: one that they play, one whose sheet is open to them, or a closed foe."""


class State(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The base of every struct that is saved."""


class SheetCounter(State, frozen=True):
    """Something that a combatant spends or gains, such as spell slots or death saves."""

    name: str
    left: int
    most: int = 0
    """If this is 0, the counter has no maximum."""
    reset: Literal["turn", "rest"] | None = None
    recharge: int = 0
    """The least face of a d6 that refills it as its owner's turn starts."""
    counts_up: bool = False
    """It starts empty, as failed death saves do."""

    def fresh(self) -> Self:
        return replace(self, left=0 if self.counts_up else self.most)

    @property
    def amount(self) -> str:
        return f"{self.left}/{self.most}" if self.most else str(self.left)

    @property
    def refilling(self) -> str:
        """Says when it refills, or nothing if it never does."""
        ways = [f"recharges on {self.recharge} or more"] if self.recharge else []
        if self.reset:
            ways.append("refills each turn" if self.reset == "turn" else "refills on a rest")
        return ", ".join(ways)


class Sheet(State, frozen=True, kw_only=True):
    """A combatant's stat block. These fields are in every game, and each game's subclass adds its own."""

    scores: dict[str, int] = field(default_factory=dict)
    note: str = ""
    """For the GM alone."""
    hit_dice: str = ""
    """The dice that are rolled for each copy's hit points."""
    init_dice: str = ""
    """The dice that are rolled for initiative."""
    resist: tuple[str, ...] = ()
    """Types of damage, in lower case, as are `immune` and `weak`."""
    immune: tuple[str, ...] = ()
    weak: tuple[str, ...] = ()
    counters: tuple[SheetCounter, ...] = ()

    def with_full_counters(self) -> Self:
        """Fills every counter. One that has no maximum goes back to 0."""
        return replace(self, counters=tuple(each.fresh() for each in self.counters))

    def all_scores(self) -> dict[str, int]:
        """Returns all that `@NAME`, `vs=` and `save=` can name, keyed in lower case."""
        return {name.lower(): value for name, value in self.scores.items()}

    def fresh(self) -> Self:
        """Makes the sheet for a new copy, which has the same stats and no dice or points spent."""
        return self

    def carried(self, effects: Mapping[Id, Id]) -> Self:
        """Makes the sheet for another fight, rested but not healed. `effects` maps old effects' ids to new ones."""
        return self.fresh()

    def rested(self) -> Self:
        """Returns spent dice and points. It heals nothing, and leaves the counters alone."""
        return self

    def for_next_fight(self) -> Self:
        """Like `rested`, and it also forgets the rolls and attacks of the fight that is over."""
        return self.rested()

    def harm(self) -> int:
        """How much there is to heal, apart from hit points."""
        return 0

    def stats(self) -> dict[str, object]:
        """The game's own options of `add` that would make this sheet."""
        return {}

    def is_down(self) -> bool:
        """Whether the combatant can take no more harm."""
        return False

    def without(self, hidden: Container[Id]) -> Self:
        """Removes every reference to those combatants, who are hidden from a player."""
        return self

    def without_unseen(self, hidden: Container[Id]) -> Self:
        """Like `without`, for a command under fog. It keeps whatever is needed to answer an unseen attacker."""
        return self.without(hidden)

    def with_unseen_attacks(self, seen: Container[Id]) -> Self:
        """For a view under fog, keeps the attacks of those who are not `seen`, with no sign of who made them."""
        return self

    def disclosed(self, familiarity: Familiarity) -> Self:
        """Builds the game's own part of the sheet that a player is sent. It is blank unless the game lists fields."""
        return type(self)()


class Setup(State, frozen=True):
    game: str
    mode: ModeName
    title: str = ""
    rules: dict[str, str] = field(default_factory=dict)
    earlier_fights: int = 0
    """How many fights of the evening came before this one."""
    earlier_titles: tuple[str, ...] = ()
    """The titles of those that had one, so that a list of saves need not read their logs."""

    @property
    def number(self) -> int:
        """The fight's place in the evening, from 1."""
        return self.earlier_fights + 1

    @property
    def heading(self) -> str:
        """The fight's number and any title, as in "Fight 2: The crypt"."""
        number = f"Fight {self.number}"
        return f"{number}: {self.title}" if self.title else number


class SeenTurn(State, frozen=True):
    """The latest turn that one viewer has seen, under fog."""

    viewer: Id
    round: int = 0
    takers: tuple[Id, ...] = ()


class Turns(State, frozen=True):
    round: int = 0
    active: Id | None = None
    serial: int = 0
    """Goes up whenever the turn passes."""
    asks_initiative: bool = False
    """The GM has asked for the pcs' initiative. It lasts through round 1, for those who answer late."""
    seen_round: int = 0
    """The latest round in which a visible combatant began a turn. Players are not shown a later one."""
    seen: tuple[SeenTurn, ...] = ()
    """Under fog, these take the place of `seen_round`."""
    delayed: tuple[Id, ...] = ()
    ended: bool = False
    sharing: tuple[Id, ...] = ()
    """Everyone who began the present turn, if there are several. Changing a squad leaves it alone."""

    @property
    def takers(self) -> tuple[Id, ...]:
        """Everyone who began the present turn, even if they have since been defeated."""
        if self.active is None:
            return ()
        return self.sharing or (self.active,)

    @property
    def running(self) -> bool:
        return self.round > 0 and not self.ended


class HitPoints(State, frozen=True):
    now: int
    most: int
    temp: int = 0
    """Temporary points, which are lost first and never healed."""


class Action(State, frozen=True):
    """A weapon or spell: the options of an attack or a casting, as they were typed."""

    name: str
    options: dict[str, str]
    is_default: bool = False
    """It was used last, so `use` takes it when no action is named. If none is marked, the first is taken."""


class Combatant(State, frozen=True):
    id: Id
    name: str
    side: Side
    kind: Literal["event", "object"] | None = None
    init: int | float | None = None
    """A whole score is always an int."""
    added_with: Id | None = None
    """The first of the copies that were added together, if that is someone else. They share an initiative roll."""
    secret: bool = False
    ambush: bool = False
    """They stop being secret as their turn starts."""
    unseen: bool = False
    """Under fog, nobody in the party has sight of them."""
    met: bool = False
    """A player has seen them, or the GM chose their number, so it is never swapped for another copy's."""
    defeated: bool = False
    condition: str = ""
    """A word such as "hurt" that stands for a closed foe's exact state. It is set only in a player's view."""
    hp: HitPoints | None = None
    size: str = ""
    """One of the seven sizes, or a number of cells along a side."""
    build: str = ""
    """Short, tall or long for their size. It is only a label."""
    flying: bool = False
    special_vision: bool = False
    whereabouts: str = ""
    """The position in story mode. `zone` and `feature` are that in zones mode, and `cell` that on the grid."""
    zone: Id | None = None
    feature: Id | None = None
    cell: Cell | None = None
    up: int = 0
    had_turn: int = 0
    """The latest round in which their turn came, even if it was passed over."""
    took_turn: int = 0
    """The serial of the latest turn that they really took."""
    melee_received: tuple[int, int] | None = None
    """The latest round in which they were attacked in melee, and how many times."""
    melee_received_unseen: tuple[int, int] | None = None
    """The same for attacks by secret combatants. They are counted apart, so that players need not be told."""
    melee_made: tuple[int, Id] | None = None
    """The latest round in which they attacked in melee in a narrow zone, and that zone."""
    moved: tuple[int, int | float] | None = None
    """The serial of the latest turn in which they moved, and how far in all."""

    @property
    def is_standing(self) -> bool:
        """Whether this is a creature that is still in the fight."""
        return self.kind is None and not self.defeated

    @property
    def is_in_party(self) -> bool:
        """Whether this is a pc or an ally."""
        return self.side != "foe"

    @property
    def is_closed(self) -> bool:
        """Whether this is a foe as a player sees it, with its sheet left out."""
        return bool(self.condition)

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
    value: int | None = None
    secret: bool = False
    is_held: bool = field(default=False, name="held")
    """It ends when its holder is defeated. A Narateer casting has a holder too, and outlasts their defeat."""
    damage: str = ""
    """The dice that are rolled as a bearer's turn starts."""
    damage_type: str = ""
    zone: Id | None = None
    """The zone that bears it. It then has no `bearers`."""

    @property
    def label(self) -> str:
        """The name with any value, as in "Bleeding 2"."""
        return self.name if self.value is None else f"{self.name} {self.value}"

    @property
    def shown_label(self) -> str:
        """The label, in brackets if it is secret, as a secret combatant's name is."""
        return f"({self.label})" if self.secret else self.label

    @property
    def damage_text(self) -> str:
        """Words its damage, as in "1d6 fire damage"."""
        return " ".join(filter(None, [self.damage, self.damage_type, "damage"]))


class Link(State, frozen=True):
    id: Id
    start: Id
    end: Id
    one_way: bool = False
    shut: bool = False
    blind: bool = False
    gap: bool = False
    secret: bool = False
    number: int = 0
    """Only for an exit in a player's view: 2 for the one that they call `?2`."""

    def beyond(self, zone: Id) -> Id:
        return self.end if zone == self.start else self.start


class Zone(State, frozen=True):
    id: Id
    name: str
    spot: Spot
    open_spot: Spot | None = None
    """Its place in the players' drawing."""
    pinned: bool = False
    """The GM chose the spot, so a new link does not move it."""
    secret: bool = False
    unexplored: bool = False
    """It is secret only until the party is next to an open way in."""
    note: str = ""
    """For the GM alone."""
    traits: tuple[str, ...] = ()
    lanes_toward: tuple[Id, ...] = ()
    """The neighbours that its firing lanes face. If this is empty they face every way."""
    short_sight: bool = False
    cells: tuple[Block, ...] = ()
    exits: tuple[Link, ...] = ()
    """Only in a player's view: the links to zones that they do not know. See `core.zones.exits`."""
    never_seen: bool = False
    """Only in what a player knows: they have heard of it, or it lies beyond an exit, so its traits are unknown."""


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
    hidden: Concealment | None = None
    hindrance: int = 0
    hard_exit: bool = False
    roomy: bool = False
    """It is big enough that those inside are not engaged or grouped just by being there."""


class Grid(State, frozen=True):
    width: int
    height: int
    hex: bool = False


class Edge(State, frozen=True):
    """What lies between two neighbouring cells: a thin wall, a window, or a door that is shut or open."""

    one: Cell
    other: Cell
    kind: Literal["wall", "window", "shut", "open"]
    secret: bool = False
    """Until it is opened, players take it for a wall."""

    @property
    def is_door(self) -> bool:
        return self.kind in ("shut", "open")


class Template(State, frozen=True):
    """An area laid on the grid. Lengths are in cells."""

    shape: ShapeName
    origin: Cell
    size: float
    """A burst's radius, a cone's or line's length, a cube's side, and otherwise the diameter."""
    span: int
    """The width of the origin. A burst, cone or line from a creature starts from its whole space."""
    toward: Cell | None = None
    up: float = 0
    height: float = 0
    """A cylinder's height, or how high a cone or line is aimed."""
    shift: int = 0
    true: bool = False
    with_origin: bool = False
    rises: bool = False
    """`up` is the bottom of a cylinder, or of a cube with no `toward`. Otherwise it is the top."""


class Declared(State, frozen=True):
    """An area that is aimed now and resolved later, so that those in it can get out."""

    id: Id
    name: str
    by: Id | None = None
    template: Template | None = None
    zones: tuple[Id, ...] = ()
    occupants: tuple[tuple[Id, str], ...] = field(default=(), name="standing")
    """For an area that no map measures: who was in it when it was declared, and where they were."""
    spared: tuple[Id, ...] = ()
    landing: dict[str, str] = field(default_factory=dict)
    """The options for its save and damage, as they were typed."""
    aimed_zone: Id | None = None
    """Where it was aimed, if it is too small to fill a zone."""


class Group(State, frozen=True):
    id: Id
    members: tuple[Id, ...]
    named: tuple[Id, ...] = ()
    """The members whom the GM named as protected."""
    forced: bool = False
    """The GM allowed it to protect more than the zone does."""


class Squad(State, frozen=True):
    """Combatants who share one turn. They stand together in the order, and keep their own sheets and positions."""

    id: Id
    name: str
    members: tuple[Id, ...]

    def is_known(self, knows: Callable[[Id], bool]) -> bool:
        """Whether someone who `knows` those members may hear of it. With only one, it would tell of the others."""
        return sum(map(knows, self.members)) > 1


class Apart(State, frozen=True):
    """What the GM has said, in story mode, about the distance between two combatants."""

    id: Id
    pair: tuple[Id, Id]
    words: str
    far: bool = False


class Latest(State, frozen=True):
    """Who the latest `add`, area, check and attack were about."""

    added: tuple[Id, ...] = ()
    caught: tuple[Id, ...] = ()
    passed: tuple[Id, ...] = ()
    failed: tuple[Id, ...] = ()
    targets: tuple[Id, ...] = ()
    is_area: bool = False
    """The targets are an area's, and have yet to check against it."""
    roller: Id | None = None
    area_seat: str = ""
    """The player who aimed the latest area, if it is later than the GM's own."""
    seat_caught: tuple[Id, ...] = ()
    """Whom that area caught, hidden victims included. It is the GM's `caught` while they have none of their own."""


class Seat(State, frozen=True):
    """Someone at the table. A seat that plays nobody is a spectator's. Logins are not part of the fight."""

    id: Id
    name: str
    plays: tuple[Id, ...] = ()
    gm: bool = False
    latest: Latest = Latest()


PARTY: Id = 0
"""The viewer that stands for the whole party. Under `rule fog own` each player's seat is a viewer too, by its id."""


class Sight(State, frozen=True):
    """What one viewer has sight of now, under fog."""

    combatants: tuple[Id, ...] = ()
    zones: tuple[Id, ...] = ()


class KnownPlaces(State, frozen=True):
    """The zones that one viewer has seen, with their links and features, each as it was last seen."""

    zones: tuple[Zone, ...] = ()
    links: tuple[Link, ...] = ()
    features: tuple[Feature, ...] = ()


class Counters(State, frozen=True):
    """The numbers that have been given out as ids and to copies. What a combatant counts is a `SheetCounter`."""

    last_id: Id = 0
    copies: dict[str, int] = field(default_factory=dict)
    """The highest number given so far in each series, such as `goblin `."""
    met: dict[str, int] = field(default_factory=dict)
    """The highest number that players have met in each series. It is kept once there is a player's seat or fog."""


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
    squads: dict[Id, Squad] = field(default_factory=dict)
    apart: dict[Id, Apart] = field(default_factory=dict)
    grid: Grid | None = None
    terrain: dict[int, str] = field(default_factory=dict)
    """For each row, one character for each cell. Rows and cells that are missing are floor."""
    edges: dict[int, Edge] = field(default_factory=dict)
    declared: dict[Id, Declared] = field(default_factory=dict)
    seats: dict[Id, Seat] = field(default_factory=dict)
    sights: dict[Id, Sight] = field(default_factory=dict)
    """By viewer, as `known_places` is. A player's view has only their own, under `PARTY`."""
    known_places: dict[Id, KnownPlaces] = field(default_factory=dict)
    known_ground: dict[int, str] = field(default_factory=dict)
    """Each row of the grid as each viewer knows it. `core.grid.memory` gives the keys and the marks."""
    known_edges: dict[int, Edge] = field(default_factory=dict)
    exits_found: dict[Id, tuple[Id, ...]] = field(default_factory=dict)
    """By viewer, every link that has been an exit to the unknown. The first is `?1`."""

    @property
    def active(self) -> Combatant | None:
        return self.combatants.get(self.turns.active or 0)

    @property
    def acting(self) -> list[Combatant]:
        """Everyone whose turn it is: the active combatant, or those still standing who share the turn."""
        standing = [who for who in map(self.combatants.__getitem__, self.turns.sharing) if not who.defeated]
        return standing or list(filter(None, [self.active]))

    def squad_of(self, who: Combatant) -> Squad | None:
        return _squads_by_member(self.squads).get(who.id)

    def members_of(self, squad: Squad) -> list[Combatant]:
        return [self.combatants[key] for key in squad.members]

    def with_squad(self, who: Combatant) -> list[Combatant]:
        """The members of their squad, or only them if they are in none."""
        squad = self.squad_of(who)
        return self.members_of(squad) if squad else [who]

    def is_hidden(self, who: Combatant) -> bool:
        """Whether they are secret, unseen or in a secret place, so that only the GM and their own player see them."""
        if who.secret or who.unseen or (who.zone is not None and self.zones[who.zone].secret):
            return True
        return who.feature is not None and self.features[who.feature].secret

    def is_known(self, squad: Squad) -> bool:
        """Whether players may hear of the squad."""
        return squad.is_known(lambda key: not self.is_hidden(self.combatants[key]))

    def seat(self, name: str) -> Seat | None:
        return next((seat for seat in self.seats.values() if seat.name == name), None)

    def progress(self) -> str:
        if self.turns.ended:
            return f"Ended in round {self.turns.round}"
        return f"Round {self.turns.round}" if self.turns.round else "Not started"

    def is_down(self, who: Combatant) -> bool:
        """Whether they have nothing left to lose, and have yet to be marked as defeated."""
        return not who.defeated and (bool(who.hp and not who.hp.now) or self.sheets[who.id].is_down())

    def roster(self) -> list[Combatant]:
        """Everyone in turn order, then the objects, which have no turn."""
        objects = [who for who in self.combatants.values() if who.kind == "object"]
        return [self.combatants[who] for who in self.order] + objects

    def in_turn_order(self, people: Iterable[Combatant]) -> list[Combatant]:
        """Those people as they are now, in the order of the roster."""
        keys = {who.id for who in people}
        return [who for who in self.roster() if who.id in keys]

    def occupants(self, zone: Id) -> list[Combatant]:
        return [who for who in self.roster() if who.zone == zone]

    def features_of(self, zone: Id) -> list[Feature]:
        return [feature for feature in self.features.values() if feature.zone == zone]

    def feature_of(self, who: Combatant) -> Feature | None:
        return self.features.get(who.feature or 0)

    def effects_of(self, who: Combatant | Zone) -> list[Effect]:
        """The effects that a combatant or a zone bears, and those that a combatant holds."""
        return list(_effects_by_owner(self.effects).get(who.id, ()))

    def position(self, who: Combatant) -> str | None:
        """The name of the place where they are in the present mode."""
        if self.setup.mode == "story":
            return who.whereabouts or None
        if self.setup.mode == "grid":
            return who.cell.name if who.cell else None
        place = self.feature_of(who) or self.zones.get(who.zone or 0)
        return place.name if place else None


@remembering_latest
def _effects_by_owner(effects: dict[Id, Effect]) -> dict[Id, list[Effect]]:
    index: dict[Id, list[Effect]] = {}
    for effect in effects.values():
        for key in {*effect.bearers, effect.holder or 0}:
            index.setdefault(key, []).append(effect)
        if effect.zone:
            index.setdefault(effect.zone, []).append(effect)
    return index


@remembering_latest
def _squads_by_member(squads: dict[Id, Squad]) -> dict[Id, Squad]:
    return {key: squad for squad in squads.values() for key in squad.members}
