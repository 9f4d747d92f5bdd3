"""One command at work: the fight so far, and everything that the command has to report."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.core.dice import Dice, Die, Rolled
from tracker.core.event import Event, Topic
from tracker.core.fight import Apart, Combatant, Declared, Effect, Feature, Fight, Group, Id, Link, Sheet, Zone
from tracker.core.grid.cells import Cell
from tracker.core.names import Thing
from tracker.core.refusal import Ruling

if TYPE_CHECKING:
    from tracker.core.game import Game

Item = Combatant | Effect | Zone | Link | Feature | Group | Apart | Declared
T = TypeVar("T", bound=Item)
SHELVES: dict[type, str] = {
    Combatant: "combatants",
    Effect: "effects",
    Zone: "zones",
    Link: "links",
    Feature: "features",
    Group: "groups",
    Apart: "apart",
    Declared: "declared",
}


class Highlight(Struct, frozen=True):
    """What the map lights up while a command is being typed."""

    route: tuple[Id, ...] = ()
    zones: tuple[Id, ...] = ()
    path: tuple[Cell, ...] = ()
    line: tuple[Cell, ...] = ()
    """Of sight."""
    cells: frozenset[Cell] = frozenset()
    caught: tuple[Id, ...] = ()
    aim: Cell | None = None

    @property
    def is_on_map(self) -> bool:
        return bool(self.route or self.zones or self.cells or self.aim)


class Step:
    """A rule reads `fight` and replaces it. If the rule raises a `Refusal`, the step is thrown away."""

    def __init__(self, fight: Fight, games: Mapping[str, Game], dice: Dice, *, forced: bool = False) -> None:
        self.before = fight
        self.fight = fight
        self.games = games
        self.forced = forced
        self.events: list[Event] = []
        self.data: dict[str, Any] = {}
        self.offers: list[str] = []
        """Lines that the screen puts in the prompt next, ready to edit."""
        self.highlight = Highlight()
        self.words: Mapping[str, str] = {}
        """What was typed, by parameter."""
        self.action = ""
        """The name of the stored weapon or spell that is being used."""
        self.coming: Event | None = None
        """The latest roll as it looked beforehand, which is where a preview ends."""
        self.history_move: Literal["undo", "redo"] | None = None
        self._dice = dice
        self._objections: list[str] = []

    @property
    def game(self) -> Game:
        return self.games[self.fight.setup.game]

    @property
    def is_query(self) -> bool:
        return all(event.topic == "answer" for event in self.events)

    def update(self, **parts: Any) -> None:
        self.fight = replace(self.fight, **parts)

    def new_id(self) -> Id:
        counters = self.fight.counters
        self.update(counters=replace(counters, last_id=counters.last_id + 1))
        return counters.last_id + 1

    def put(self, item: T) -> T:
        shelf = SHELVES[type(item)]
        self.update(**{shelf: {**getattr(self.fight, shelf), item.id: item}})
        return item

    def now(self, item: T) -> T:
        """The item as it is at this point in the step."""
        current: T = getattr(self.fight, SHELVES[type(item)])[item.id]
        return current

    def change(self, item: T, **fields: Any) -> T:
        return self.put(replace(self.now(item), **fields))

    def drop(self, item: Item) -> None:
        self.discard(SHELVES[type(item)], item.id)

    def discard(self, shelf: str, key: Id) -> None:
        kept = dict(getattr(self.fight, shelf))
        kept.pop(key, None)
        self.update(**{shelf: kept})

    def put_sheet(self, who: Combatant, sheet: Sheet) -> None:
        self.update(sheets={**self.fight.sheets, who.id: sheet})

    def remember(self, **latest: Any) -> None:
        self.update(latest=replace(self.fight.latest, **latest))

    def light(self, **parts: Any) -> None:
        self.highlight = replace(self.highlight, **parts)

    def log(self, topic: Topic, text: str, *about: Thing, secret: bool = False, **details: Any) -> None:
        secret = secret or any(thing.secret for thing in about)
        self.events.append(Event(topic, text, tuple(thing.id for thing in about), secret=secret, **details))

    def involve(self, *about: Thing) -> None:
        """The latest event concerns these too."""
        event = self.events[-1]
        secret = event.secret or any(thing.secret for thing in about)
        self.events[-1] = replace(event, about=(*event.about, *(thing.id for thing in about)), secret=secret)

    def answer(self, text: str, working: str = "") -> None:
        """Reply to a query. A step with nothing but answers is not saved."""
        self.log("answer", text, working=working)

    def ruling(self, reason: str, *about: Thing) -> None:
        """Object to something irregular. The rule carries on, since it may yet prove impossible."""
        if self.forced:
            self.log("ruling", f"GM's call: {reason}", *about)
        else:
            self._objections.append(reason)

    def roll(self, die: Die, amount: int, about: str, *, follow_up: bool = False, **details: Any) -> Rolled:
        """`about` and the event's `details` describe the roll to someone who has yet to make it."""
        self._raise_objections()
        self.coming = Event("roll", about, **details)
        return self._dice.roll(die, amount, about, follow_up=follow_up)

    def finish(self) -> None:
        self._raise_objections()
        self._dice.finish()

    def _raise_objections(self) -> None:
        if self._objections:
            raise Ruling(". ".join([*dict.fromkeys(self._objections)][:4]))
