"""One command at work: the fight so far, and everything that the command has to report."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct

from tracker.core.commands.refusal import Forbidden, Ruling
from tracker.core.commands.side_effects import SideEffect
from tracker.core.dice.rolls import Dice, Die, Rolled
from tracker.core.event import Event, Topic
from tracker.core.fight import Apart, Combatant, Declared, Effect, Feature, Fight, Group, Id, Link, Seat, Sheet, Zone
from tracker.core.grid.cells import Cell
from tracker.core.names import Thing
from tracker.core.structs import replace

if TYPE_CHECKING:
    from tracker.core.game import Game

Item = Combatant | Effect | Zone | Link | Feature | Group | Apart | Declared | Seat
T = TypeVar("T", bound=Item)
COLLECTIONS: dict[type, str] = {
    Combatant: "combatants",
    Effect: "effects",
    Zone: "zones",
    Link: "links",
    Feature: "features",
    Group: "groups",
    Apart: "apart",
    Declared: "declared",
    Seat: "seats",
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

    def __init__(
        self, fight: Fight, games: Mapping[str, Game], dice: Dice, seat: Seat | None = None, *, forced: bool = False
    ) -> None:
        self.before = fight
        self.fight = fight
        self.games = games
        self.seat = seat
        self.forced = forced
        self.events: list[Event] = []
        self.data: dict[str, Any] = {}
        self.offers: list[str] = []
        """Lines that the screen puts in the prompt next, ready to edit."""
        self.highlight = Highlight()
        self.words: Mapping[str, str] = {}
        """What was typed, by parameter."""
        self.action = ""
        """The name of the stored weapon, spell or bestiary entry that is being used."""
        self.coming: Event | None = None
        """The latest roll as it looked beforehand, which is where a preview ends."""
        self.side_effect: SideEffect | None = None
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
        collection = COLLECTIONS[type(item)]
        self.update(**{collection: {**getattr(self.fight, collection), item.id: item}})
        return item

    def now(self, item: T) -> T:
        """The item as it is at this point in the step."""
        current: T = getattr(self.fight, COLLECTIONS[type(item)])[item.id]
        return current

    def change(self, item: T, **fields: Any) -> T:
        return self.put(replace(self.now(item), **fields))

    def drop(self, item: Item) -> None:
        self.discard(COLLECTIONS[type(item)], item.id)

    def discard(self, collection: str, key: Id) -> None:
        kept = dict(getattr(self.fight, collection))
        kept.pop(key, None)
        self.update(**{collection: kept})

    def put_sheet(self, who: Combatant, sheet: Sheet) -> None:
        self.update(sheets={**self.fight.sheets, who.id: sheet})

    def remember(self, **latest: Any) -> None:
        self.update(latest=replace(self.fight.latest, **latest))

    def light(self, **parts: Any) -> None:
        self.highlight = replace(self.highlight, **parts)

    def log(self, topic: Topic, text: str, *about: Thing, listed: Sequence[Combatant] = (), **details: Any) -> None:
        """Whatever the text names must be in `about`, or in `listed` if it lists them: that keeps secrets."""
        self.events.append(Event(topic, text, tuple(thing.id for thing in about), **details))
        self.involve(listed=listed)

    def involve(self, *about: Thing, listed: Sequence[Combatant] = (), event: int = -1) -> None:
        """An event that is already logged concerns these too."""
        old = self.events[event]
        names = old.listed or tuple((who.id, who.name) for who in listed)
        keys = (*old.named, *(thing.id for thing in about), *(key for key, _ in names))
        self.events[event] = replace(old, about=keys, listed=names)

    @property
    def speaker(self) -> str:
        return self.seat.name if self.seat and not self.seat.gm else "GM"

    def is_own(self, who: Combatant | None) -> bool:
        return self.seat is None or self.seat.gm or (who is not None and who.id in self.seat.plays)

    def require_own(self, *people: Combatant | None) -> None:
        """With None, it is the GM's alone."""
        for who in people:
            if not self.is_own(who):
                raise Forbidden(f"{who.name} is not yours to play" if who else "Only the GM can do that")

    def require_host(self, to: str) -> None:
        if self.seat:
            raise Forbidden(f"Only the GM at the host's own terminal can {to}")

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
