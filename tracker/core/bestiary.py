"""Combatants that a GM keeps from fight to fight."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from tracker.core.combatant import Action
from tracker.core.sheet import SheetCounter
from tracker.core.state import State

LAST_CHARACTER = "\U0010ffff"


class BestiaryEntry(State, frozen=True):
    """An entry of the bestiary: the options of `add`, and any actions and counters."""

    name: str
    stats: dict[str, str]
    actions: tuple[Action, ...] = ()
    counters: tuple[SheetCounter, ...] = ()


class BestiaryIndex(Mapping[str, BestiaryEntry]):
    """One game's entries, by folded name. They are fetched when they are first wanted."""

    def __init__(self, fetch: Callable[[], dict[str, BestiaryEntry]] = dict) -> None:
        self._fetch = fetch

    @cached_property
    def _entries(self) -> dict[str, BestiaryEntry]:
        return self._fetch()

    @cached_property
    def _sorted_keys(self) -> list[str]:
        return sorted(self._entries)

    def forget(self) -> None:
        """The entries will be fetched again."""
        for cached in ("_entries", "_sorted_keys"):
            vars(self).pop(cached, None)

    def keys_starting(self, text: str) -> list[str]:
        """Lists them in alphabetical order, without going through the others."""
        keys = self._sorted_keys
        return keys[bisect_left(keys, text) : bisect_left(keys, text + LAST_CHARACTER)]

    def __getitem__(self, key: str) -> BestiaryEntry:
        return self._entries[key]

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)
