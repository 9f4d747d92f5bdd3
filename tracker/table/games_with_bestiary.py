"""The games as a table plays them: each with the GM's bestiary, which is not read until it is wanted."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property

from tracker.core.bestiary import BestiaryEntry
from tracker.core.game import Game, Games
from tracker.core.structs import replace
from tracker.store.bestiary import Bestiary, EntriesByGame
from tracker.store.errors import FileError


class GamesWithBestiary(Mapping[str, Game]):
    def __init__(self, games: Games, bestiary: Bestiary) -> None:
        self._games, self._bestiary = games, bestiary
        self._in_use: dict[str, Game] = {}

    @cached_property
    def entries(self) -> EntriesByGame:
        """A damaged bestiary stops no fight. It is reported when it is next changed or browsed."""
        with suppress(FileError):
            return self._bestiary.read()
        return {}

    def reload(self) -> None:
        """Reads the bestiary now, and raises FileError if it cannot."""
        self.entries = self._bestiary.read()

    def __getitem__(self, name: str) -> Game:
        if name not in self._in_use:
            self._in_use[name] = replace(self._games[name], bestiary=_EntriesOf(self, name))
        return self._in_use[name]

    def __contains__(self, name: object) -> bool:
        return name in self._games

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)


class _EntriesOf(Mapping[str, BestiaryEntry]):
    """One game's part of the bestiary, as it was last read."""

    def __init__(self, games: GamesWithBestiary, name: str) -> None:
        self._games, self._name = games, name

    @property
    def _entries(self) -> dict[str, BestiaryEntry]:
        return self._games.entries.get(self._name, {})

    def __getitem__(self, key: str) -> BestiaryEntry:
        return self._entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)
