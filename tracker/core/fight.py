"""The whole state of a fight, frozen."""

from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import field

from tracker.core.caching import remembering_latest
from tracker.core.combatant import Action, Combatant
from tracker.core.map import Declared, Edge, Feature, Grid, KnownPlaces, Link, Zone
from tracker.core.sheet import Sheet
from tracker.core.state import Id, State

ModeName = Literal["story", "zones", "grid"]
Until = str
"""A moment in a turn: "start", "end", or the game's `upkeep` in lower case."""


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
