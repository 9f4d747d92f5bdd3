"""Combatants that are kept in the data folder, by game and name, for any fight to add."""

from pathlib import Path

import msgspec

from tracker.core.bestiary import BestiaryEntry
from tracker.store.access import write_private
from tracker.store.format import FileError

Shelves = dict[str, dict[str, BestiaryEntry]]


class Bestiary:
    """With no path, nothing is stored."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._unstored: Shelves = {}

    def read(self) -> Shelves:
        if not (self._path and self._path.exists()):
            return self._unstored
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=Shelves)
        except OSError as error:
            raise FileError.of(self._path, error) from None
        except ValueError as error:
            raise FileError(f"{self._path} is damaged ({error}). Mend it or move it away") from None

    def change(self, game: str, beasts: dict[str, BestiaryEntry | None]) -> None:
        """None forgets one."""
        collections = self.read()
        collections[game] = {key: beast for key, beast in (collections.get(game, {}) | beasts).items() if beast}
        if self._path:
            write_private(self._path, msgspec.json.format(msgspec.json.encode(collections)))
