"""Combatants that are kept in the data folder, by game and name, for any fight to add."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import msgspec

from tracker.core.bestiary import BestiaryEntry
from tracker.store import files
from tracker.store.errors import DamagedFile, FileError, UnknownFormat

FORMAT = "tracker-bestiary"
VERSION = 2

EntriesByGame = dict[str, dict[str, BestiaryEntry]]
Changes = dict[str, BestiaryEntry | None]
"""Entries by key. None stands for no entry."""


class _Header(msgspec.Struct):
    version: int = 1
    """Format 1 had no header. The whole file was what is now `games`."""


class _Contents(msgspec.Struct):
    format: str
    version: int
    games: EntriesByGame


class Bestiary:
    """The bestiary in one file. Without a path, it is kept only in memory."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._in_memory: EntriesByGame = {}
        self._replaced: dict[str, list[Changes]] = {}
        """For each game, what each change that was made through this object replaced, oldest first."""

    def read(self) -> EntriesByGame:
        return _read(self._path).games if self._path else self._in_memory

    def change(self, game: str, changes: Changes) -> Path | None:
        """Stores the entries by key, and removes those whose value is None.

        If that replaces or removes anything, the earlier file is kept, and the path of that backup is returned.
        """
        stored = self._stored()
        before = stored.games.get(game, {})
        backup = self._write(stored, game, changes)
        if replaced := {key: before.get(key) for key, entry in changes.items() if before.get(key) != entry}:
            self._replaced.setdefault(game, []).append(replaced)
        return backup

    def before_latest_change(self, game: str) -> Changes:
        """Returns what `take_back` would put back. It is empty if there is no change to take back."""
        return self._replaced[game][-1] if self._replaced.get(game) else {}

    def take_back(self, game: str) -> None:
        """Reverses the latest change, and leaves alone the entries that it did not touch."""
        self._write(self._stored(), game, self._replaced[game][-1])
        self._replaced[game].pop()

    def _stored(self) -> _Contents:
        return _read(self._path) if self._path else _Contents(FORMAT, VERSION, self._in_memory)

    def _write(self, stored: _Contents, game: str, changes: Changes) -> Path | None:
        before = stored.games.get(game, {})
        after = {key: entry for key, entry in (before | changes).items() if entry}
        games = stored.games | {game: after}
        if self._path is None or after == before:
            self._in_memory = games
            return None
        loses_entries = any(after.get(key) != entry for key, entry in before.items())
        keeping: AbstractContextManager[Path | None] = nullcontext()
        if loses_entries:
            keeping = files.backed_up(self._path, "backup")
        elif stored.version < VERSION:
            keeping = files.backed_up(self._path, f"before-format-{VERSION}")
        data = msgspec.json.format(msgspec.json.encode(_Contents(FORMAT, VERSION, games)))
        mode = None if self._path.exists() else files.PRIVATE
        with keeping as backup:
            files.write_bytes(self._path, data, replace=True, mode=mode, make_folder=True)
        return backup if loses_entries else None


def _read(path: Path) -> _Contents:
    try:
        data = path.read_bytes()
        version = msgspec.json.decode(data, type=_Header).version
        if version == 1:
            return _Contents(FORMAT, version, msgspec.json.decode(data, type=EntriesByGame))
        if version != VERSION:
            raise UnknownFormat(path, "bestiary", version, VERSION)
        return msgspec.json.decode(data, type=_Contents)
    except FileNotFoundError:
        return _Contents(FORMAT, VERSION, {})
    except OSError as error:
        raise FileError.of(path, error) from None
    except (ValueError, RecursionError) as error:
        raise DamagedFile(path, str(error), "Mend it or move it away") from None
