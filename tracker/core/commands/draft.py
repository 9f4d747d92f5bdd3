"""A fight that is being changed. The state is frozen, so each change replaces it."""

from collections.abc import Sequence
from typing import TypeVar, Unpack, overload

from tracker.core.combatant import Combatant
from tracker.core.commands.changes import CombatantChanges, FeatureChanges, FightChanges, LatestChanges, ZoneChanges
from tracker.core.fight import Apart, Effect, Fight, Group, Seat, Squad
from tracker.core.map import Declared, Feature, Link, Zone
from tracker.core.names import Thing
from tracker.core.sheet import Sheet
from tracker.core.state import Id
from tracker.core.structs import replace

Item = Combatant | Effect | Zone | Link | Feature | Group | Squad | Apart | Declared | Seat
T = TypeVar("T", bound=Item)
COLLECTIONS: dict[type, str] = {
    Combatant: "combatants",
    Effect: "effects",
    Zone: "zones",
    Link: "links",
    Feature: "features",
    Group: "groups",
    Squad: "squads",
    Apart: "apart",
    Declared: "declared",
    Seat: "seats",
}
"""The field of `Fight` that holds each class of item."""


class Draft:
    def __init__(self, fight: Fight) -> None:
        self.before = fight
        self.fight = fight

    def update(self, **parts: Unpack[FightChanges]) -> None:
        self.fight = replace(self.fight, **parts)

    def new_id(self) -> Id:
        counters = self.fight.counters
        self.update(counters=replace(counters, last_id=counters.last_id + 1))
        return counters.last_id + 1

    def put(self, item: T) -> T:
        """Adds the item to the fight, in place of any that has its id."""
        self.put_all([item])
        return item

    def put_all(self, items: Sequence[T]) -> None:
        """Every change copies a collection, so a rule that changes many items of one class should do it at once."""
        if items:
            self._replace_collection(items[0], self._collection(items[0]) | {item.id: item for item in items})

    def now(self, item: T) -> T:
        """Looks the item up again, as it is at this point in the step."""
        return self._collection(item)[item.id]

    @overload
    def change(self, item: Combatant, /, **fields: Unpack[CombatantChanges]) -> Combatant: ...
    @overload
    def change(self, item: Zone, /, **fields: Unpack[ZoneChanges]) -> Zone: ...
    @overload
    def change(self, item: Feature, /, **fields: Unpack[FeatureChanges]) -> Feature: ...
    def change(self, item: Thing, /, **fields: object) -> Thing:
        """Changes the item as it is now, so that an out-of-date `item` undoes nothing."""
        return self.put(replace(self.now(item), **fields))  # type: ignore[arg-type]

    def drop(self, item: Item) -> None:
        self.drop_all([item])

    def drop_all(self, items: Sequence[T]) -> None:
        if items:
            kept = self._collection(items[0]).copy()
            for item in items:
                kept.pop(item.id, None)
            self._replace_collection(items[0], kept)

    def _collection(self, item: T) -> dict[Id, T]:
        collection: dict[Id, T] = getattr(self.fight, COLLECTIONS[type(item)])
        return collection

    def _replace_collection(self, item: T, items: dict[Id, T]) -> None:
        self.fight = replace(self.fight, **{COLLECTIONS[type(item)]: items})  # type: ignore[arg-type]

    def put_sheet(self, who: Combatant, sheet: Sheet) -> None:
        self.update(sheets={**self.fight.sheets, who.id: sheet})

    def remember(self, **latest: Unpack[LatestChanges]) -> None:
        """Records who the command was about, so that later ones can say `caught` or `failed`."""
        self.update(latest=replace(self.fight.latest, **latest))
