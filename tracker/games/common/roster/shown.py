"""The data that `show` gives to programs."""

from tracker.core.combatant import Side
from tracker.core.commands.results import Result, Results
from tracker.core.fight import ModeName


class CombatantShown(Result, frozen=True):
    """These fields are common to all games. Each game adds its own."""

    name: str
    side: Side
    kind: str | None
    init: int | float | None
    at: str | None
    effects: list[str]
    defeated: bool
    secret: bool
    unseen: bool
    """Under fog, nobody in the party has sight of them."""
    up: int
    hp: int | None
    max_hp: int | None
    temp: int
    scores: dict[str, int]
    counters: dict[str, int]
    resist: tuple[str, ...]
    immune: tuple[str, ...]
    weak: tuple[str, ...]
    tactic: str
    """It is empty if none was set."""
    note: str
    span: int
    actions: list[str]
    detection_easing: int
    engaged: list[str]
    group: list[str]
    squad: str | None


class ConditionShown(Result, frozen=True):
    """A player is given this word for a closed foe's state, in place of the game's own fields."""

    condition: str


class SeveralShown(Result, frozen=True):
    combatants: list[Results]


class PlaceShown(Result, frozen=True):
    name: str
    zone: str
    links: list[str]
    exits: list[str]
    """For a player, "open" or "shut" for each way to a zone that they do not know."""
    occupants: list[str]
    traits: tuple[str, ...]
    features: list[str]
    effects: list[str]
    move_die: int | None
    melee_cap: int | None


class GridShown(Result, frozen=True):
    width: int
    height: int
    hex: bool


class FightShown(Result, frozen=True):
    game: str
    title: str
    fight: int
    """Its number in the evening, from 1."""
    mode: ModeName
    round: int
    ended: bool
    active: str | None
    acting: list[str]
    order: list[str]
    squads: dict[str, list[str]]
    zones: list[str]
    grid: GridShown | None
    seats: dict[str, list[str]]
    declared: list[str]
    combatants: list[Results]
