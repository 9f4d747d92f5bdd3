"""A game is a record. Nothing outside `games/` asks which one is being played."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from msgspec import Struct

from tracker.core.commands.command import Command, Stats
from tracker.core.commands.step import Step
from tracker.core.dice.rolls import Die
from tracker.core.fight import Action, Combatant, Effect, Feature, Fight, Id, Seat, Sheet, State, Template, Zone
from tracker.core.grid.cells import Cell
from tracker.core.house_rules import HouseRule
from tracker.core.measuring.distance import Scale
from tracker.core.words import Line


class Answer(Struct, frozen=True):
    """One way to settle a `Choice`."""

    key: str
    label: Line
    line: str


class Choice(Struct, frozen=True):
    """A question that waits in the state. Its answers are ordinary commands."""

    who: Combatant
    question: str
    answers: tuple[Answer, ...]


class Bearing(Struct, frozen=True):
    """How one zone lies from one combatant."""

    links: int | None
    """The length of the way there, if there is one."""
    pace: str
    """What it takes to get there in one move, if anything does. A `!` means passing enemies."""
    in_sight: bool


class MapRules(Struct, frozen=True):
    """What the map pane needs to know of a game's rules."""

    bearings: Callable[[Fight, "Game", Combatant], dict[Id, Bearing]]
    tags: Callable[[Fight, Zone | Feature], list[str]]
    explain: Callable[[Fight, "Game", Zone], list[Line]]
    standing: Callable[[Fight, "Game", Combatant], list[Line]]
    """What a combatant's place is doing for them."""
    reach: Callable[[Fight, "Game", Combatant], dict[Cell, int]]
    """The cells that one move can end on: 0 at the slowest pace, and 1 at the next."""
    under: Callable[[Fight, "Game", Template], tuple[frozenset[Cell], list[Combatant]]]
    """The cells that a template covers, and who is in them."""


class Pace(Struct, frozen=True):
    name: str
    allowance: int | None
    """In links or cells, as the mode has it. With none, the distance is not checked."""
    working: str


@dataclass(frozen=True)
class Measures:
    """How a game measures."""

    scale: Scale
    paces: Callable[[Fight, Combatant], Sequence[Pace]]
    """Each way of moving, slowest first."""
    zone_defaults: bool = False
    """A zone with no traits still has limits."""
    trusts_apart: bool = True
    """In story mode, a range is compared with the distance that `apart` recorded."""
    ranges_round_walls: bool = False
    objects_stop_shapes: bool = False
    bursts: Mapping[str, int] = field(default_factory=dict)
    """The radius of each scale of burst on the grid."""
    band: Callable[[float], str | None] = lambda cells: None
    blocks: Callable[[Combatant, Combatant], bool] = lambda mover, other: other.is_standing and other.opposes(mover)
    contact: Callable[[Fight, Combatant, Combatant], str] | None = None
    """Why two cannot fight hand to hand, if the game has a rule of its own for that."""


class BestiaryEntry(State, frozen=True):
    """An entry of the bestiary: the options of `add`, and any actions."""

    name: str
    stats: dict[str, str]
    actions: tuple[Action, ...] = ()


def _share_of_hit_points(fight: Fight, who: Combatant) -> float | None:
    return who.hp.now / (who.hp.most or 1) if who.hp else None


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    sheet: type[Sheet]
    stats: type[Stats]
    set_stats: Callable[[Step, Combatant, Any], None]
    """Makes the combatant's sheet, or changes it, from an instance of `stats`."""
    verbs: tuple[Command, ...]
    rules: tuple[HouseRule[Any], ...]
    measures: Measures
    map_rules: MapRules
    gauge: Callable[[Fight, Combatant], Line]
    """What a combatant has left, short enough for their row."""
    readout: Callable[[Fight, Combatant], list[Line]]
    describe: Callable[[Fight, Combatant], dict[str, Any]]
    """The game's own fields in `show WHO`."""
    sample_stats: str
    """The stats of a plausible combatant, for hints."""
    odds: Callable[[Fight, Combatant], list[Line]] = lambda fight, who: []
    dice: Mapping[str, Die] = field(default_factory=dict)
    bestiary: Mapping[str, BestiaryEntry] = field(default_factory=dict)
    """What this GM has kept, by folded name. The table fills it in."""
    marks: Mapping[str, str] = field(default_factory=dict)
    """The theme role of each character in a gauge."""
    conditions: tuple[str, ...] = ()
    action_verbs: tuple[str, ...] = ("attack", "area")
    action_call: Callable[[Step, str, str | None, dict[str, str]], tuple[str, dict[str, str]]] | None = None
    """From an action's name, target and options to the verb that performs it and that verb's words."""
    rank: Callable[[Fight, Combatant], int] = lambda fight, who: 0
    """Lower ranks take their turns first, whatever their initiative."""
    scene: Callable[[Fight], list[Line]] = lambda fight: []
    """What the scene pane adds when there is no map."""
    before_mode_changes: Callable[[Step], None] = lambda step: None
    before_turn_passes: Callable[[Step], None] = lambda step: None
    start_turn: Callable[[Step, Combatant], None] = lambda step, who: None
    effect_ended: Callable[[Step, Effect], str] = lambda step, effect: ""
    """Returns what else follows, in words."""
    choice: Callable[[Fight, Combatant], Choice | None] = lambda fight, who: None
    health: Callable[[Fight, Combatant], float | None] = _share_of_hit_points
    """From 1, unhurt, down to 0."""
    advice: Callable[[Fight, Seat | None], str] = lambda fight, player: ""
    """What the GM, or that player, is likely to want next."""

    @cached_property
    def commands(self) -> dict[str, Command]:
        """The command table, by verb."""
        performs = tuple(each for each in self.verbs if each.verb in self.action_verbs)
        rows = {}
        for row in self.verbs:
            examples = tuple(each.format(stats=self.sample_stats) for each in row.examples)
            rows[row.verb] = replace(row, stats=self.stats, performs=performs, examples=examples)
        return rows

    def shown_gauge(self, fight: Fight, who: Combatant) -> Line:
        return (
            [(who.condition, "muted" if who.condition == "unhurt" else "wounded")]
            if who.condition
            else self.gauge(fight, who)
        )

    def command(self, word: str) -> Command | None:
        aliased = (each for each in self.commands.values() if word.lower() in each.aliases)
        return self.commands.get(word.lower()) or next(aliased, None)


Games = Mapping[str, Game]
"""By name. The first is the one that a new fight plays."""
