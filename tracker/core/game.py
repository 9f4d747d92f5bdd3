"""A game is a record. Nothing outside `games/` asks which one is being played."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct, field

from tracker.core.bestiary import BestiaryIndex
from tracker.core.combatant import Combatant
from tracker.core.commands.command import Command, Stats
from tracker.core.commands.forms import Forms
from tracker.core.commands.results import Result
from tracker.core.commands.suggestions import Choice, Hint
from tracker.core.dice.rolls import Die
from tracker.core.fight import Fight, Seat
from tracker.core.grid.cells import Cell
from tracker.core.grid.masks import Masks
from tracker.core.hooks import Hooks
from tracker.core.house_rules import HouseRule
from tracker.core.map import Feature, Template, Zone
from tracker.core.measuring.measures import Measures
from tracker.core.sheet import Sheet
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.words import Line, count

UNHURT = "unhurt"
NO_HEALTH = "no health"
"""The condition of a closed event or object that has nothing to lose. It marks it as closed, and is never shown."""


class Bearing(Struct, frozen=True):
    """How far one zone is from one combatant, and whether they can see it."""

    links: int | None
    """The length of the route there, if there is one."""
    pace: str
    """The slowest pace that gets there in one move, if any does."""
    in_sight: bool
    passes_enemies: bool = False


class Vision(Struct, frozen=True):
    """What one combatant has sight of."""

    combatants: frozenset[Id] = frozenset()
    zones: frozenset[Id] = frozenset()
    cells: Masks = field(default_factory=dict)


class MapRules(Struct, frozen=True):
    """What the map pane needs to know of a game's rules."""

    bearings: Callable[[Fight, "Game", Combatant], dict[Id, Bearing]]
    tags: Callable[[Fight, Zone | Feature], list[str]]
    """Lists a place's traits or benefits, in a word or two each."""
    explain: Callable[[Fight, "Game", Zone], list[Line]]
    benefits: Callable[[Fight, "Game", Combatant], list[Line]]
    """Describes the benefits that a combatant has from their place and group."""
    reach: Callable[[Fight, "Game", Combatant], dict[Cell, int]]
    """Maps each cell that one move can end on to the pace that it needs: 0 for the slowest, and 1 for the next."""
    under: Callable[[Fight, "Game", Template], tuple[frozenset[Cell], list[Combatant]]]
    """The cells that a template covers, and who is in them."""
    vision: Callable[[Fight, "Game", Combatant], Vision]


class StatColumn(Struct, frozen=True):
    """One stat as a column of a roster."""

    stat: str
    """The option of `add` that the column fills."""
    headings: tuple[str, ...]
    """In lower case, with spaces between words."""
    form: Literal["number", "length", "levels", "word"] = "number"
    is_for_movement: bool = False
    """Moves go unchecked without it, so an import says when it is missing."""
    is_for_attacks: bool = False
    """It is read only if the import says `stats`, since many rosters have words in such a column."""


def share_of_hit_points(fight: Fight, who: Combatant) -> float | None:
    return who.hp.now / (who.hp.most or 1) if who.hp else None


class Game(Struct, frozen=True, dict=True):
    name: str
    title: str
    sheet: type[Sheet]
    stats: type[Stats]
    hooks: Hooks[Any]
    verbs: tuple[Command, ...]
    rules: tuple[HouseRule[Any], ...]
    measures: Measures
    map_rules: MapRules
    gauge: Callable[[Fight, Combatant], Line]
    """Draws a combatant's dice or hit points, short enough for the initiative list."""
    readout: Callable[[Fight, Combatant], list[Line]]
    """Draws their sheet."""
    describe: Callable[[Fight, Combatant], Result]
    """The game's own fields in `show WHO`."""
    sample_stats: str
    """The stats of a plausible combatant, for hints."""
    upkeep: str
    """The game's word for the part of a turn in which spent things come back. An effect can last until then."""
    footer: tuple[str, ...]
    """The verbs whose keys the GM's bottom row shows, most wanted first."""
    player_footer: tuple[str, ...]
    forms: Forms
    columns: tuple[StatColumn, ...] = ()
    """How a roster gives the game's own stats."""
    is_fallback: bool = False
    """`tracker play` opens a roster in this game if it lacks a stat that the first game needs."""
    roll_unit: str = "Rolled"
    """The statistics' heading for what the dice added up to."""
    harm_unit: str = ""
    """What harm is counted in, such as "Wound", for those who have no hit points."""
    odds: Callable[[Fight, Combatant], list[Line]] = lambda fight, who: []
    """Draws the table beneath their sheet, such as the chances of what they might try."""
    check_die: Die | None = None
    """The die that a bonus is added to, in a roll to hit, a check or a save."""
    dice: Mapping[str, Die] = field(default_factory=dict)
    bestiary: BestiaryIndex = field(default_factory=BestiaryIndex)
    """The GM's bestiary for this game, keyed by folded name. The table fills it in."""
    marks: Mapping[str, str] = field(default_factory=dict)
    """The theme role of each character in a gauge."""
    conditions: tuple[str, ...] = ()
    """The effects that the game has rules for. `effect` completes their names, and refuses a likely typo of one."""
    more_conditions: tuple[str, ...] = ()
    """These have rules only for some sheets. They are offered at the prompt, and a name like one is left alone."""
    action_verbs: tuple[str, ...] = ("attack", "area")
    """The verbs that a stored action can perform."""
    spell_option: str = ""
    """The option that makes a stored action a spell, if the game has one."""
    action_phrases: Mapping[str, str] = field(default_factory=dict)
    """How a sheet words each option of an action, in the order that it lists them. `{}` stands for the value."""
    rank: Callable[[Fight, Combatant], int] = lambda fight, who: 0
    """Lower ranks take their turns first, whatever their initiative."""
    needs_initiative: bool = True
    """The screen asks for the pcs' initiative even if nobody has a score or dice."""
    scene: Callable[[Fight], list[Line]] = lambda fight: []
    """What the scene pane adds when there is no map."""
    choice: Callable[[Fight, Combatant], Choice | None] = lambda fight, who: None
    """Gives the question that waits for this combatant, if one does."""
    health: Callable[[Fight, Combatant], float | None] = share_of_hit_points
    """The share of their health that is left, from 1 down to 0, or None if they have none to lose."""
    brief_gauge: Callable[[Fight, Combatant], Line] | None = None
    """Draws the gauge for a narrow list, with numbers in place of bars. Without it, the full gauge is used."""
    hint: Callable[[Fight, Seat | None], Hint | None] = lambda fight, player: None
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

    def shown_gauge(self, fight: Fight, who: Combatant, *, is_brief: bool = False) -> Line:
        """The gauge, or in a player's view the word for a closed foe's state."""
        if not who.condition:
            draw = self.brief_gauge if is_brief and self.brief_gauge else self.gauge
            return draw(fight, who)
        if who.condition == NO_HEALTH:
            return []
        return [(who.condition, "muted" if who.condition == UNHURT else "wounded")]

    def is_out(self, fight: Fight, key: Id) -> bool:
        """Whether a combatant is defeated or has no health left. A player can tell this even of a closed foe."""
        who = fight.combatants[key]
        return who.defeated or (who.condition == "down" if who.condition else self.health(fight, who) == 0)

    def harm_in_words(self, victim: Combatant, amount: int) -> str:
        return count(amount, self.harm_unit) if self.harm_unit and not victim.hp else f"{amount} damage"

    def command(self, word: str) -> Command | None:
        return self.commands.get(word.lower())


Games = Mapping[str, Game]
"""The games by name. A new fight plays the first."""
