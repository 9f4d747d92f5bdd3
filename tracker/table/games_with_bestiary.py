"""The games as a table plays them: each with the GM's bestiary, which is not read until it is wanted."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property

from tracker.core.bestiary import BestiaryIndex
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
        for game in self._in_use.values():
            game.bestiary.forget()

    def __getitem__(self, name: str) -> Game:
        if name not in self._in_use:
            index = BestiaryIndex(lambda: self.entries.get(name, {}))
            self._in_use[name] = replace(self._games[name], bestiary=index)
        return self._in_use[name]

    def __contains__(self, name: object) -> bool:
        return name in self._games

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)
