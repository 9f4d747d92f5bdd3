"""Completing a path on the GM's own machine."""

import os
from contextlib import suppress
from pathlib import Path

from tracker.core.game import Games
from tracker.core.words import printable
from tracker.language.complete import Completion, FileRow
from tracker.store.library import summary

MOST_NAMES = 500
SAVES = "saves"


class FileNames:
    def __init__(self, games: Games, saves: Path | None) -> None:
        """`saves` is the folder of saves, which is offered from wherever the GM is."""
        self._games, self._saves = games, saves
        self._notes: dict[Path, tuple[int, str]] = {}
        """What has been said of each save, with the time of its last change."""

    def complete(self, line: str, start: int, *, needs_quotes: bool = False) -> Completion:
        """Completes the path that runs from `start` to the end of the line.

        With `needs_quotes`, a space would end the path, and `start` is before any opening quote.
        """
        path = line[start:].strip('"') if needs_quotes else line[start:]
        folder, typed = os.path.split(path)
        found = {name: FileRow(name, Path(folder, name)) for name in _names_in(folder, typed)}
        if self._saves and not folder and SAVES.startswith(typed.lower()) and self._saves.is_dir():
            found = {_shortened(self._saves): FileRow("Saved fights/", self._saves), **found}
        head = path.removesuffix(typed)
        if needs_quotes and (line[start:] != path or any(" " in head + name for name in found)):
            found = {_quoted(head + name): row for name, row in found.items()}
            return Completion(start, list(found), found, self._note)
        return Completion(len(line) - len(typed), list(found), found, self._note)

    def _note(self, path: Path) -> str:
        """Describes a save. It is asked only about the rows in view, and reads each save once."""
        if path == self._saves:
            return _shortened(path)
        if path.suffix.lower() != ".jsonl":
            return ""
        with suppress(OSError, RuntimeError):
            path = path.expanduser()
            # Opening a named pipe would wait for a writer.
            if path.is_file():
                changed = path.stat().st_mtime_ns
                if path not in self._notes or self._notes[path][0] != changed:
                    self._notes[path] = changed, self._describe(path)
                return self._notes[path][1]
        return ""

    def _describe(self, path: Path) -> str:
        saved = summary(path, self._games)
        if saved.fault:
            return "cannot be opened"
        title = "" if saved.title == path.stem else saved.title
        return printable(" · ".join(filter(None, [title, ", ".join(saved.party), saved.progress])))


def _names_in(folder: str, typed: str) -> list[str]:
    """Lists the folders, then the other files by name, and last the saves, newest first."""
    try:
        with os.scandir(Path(folder).expanduser()) as entries:
            found = [each for each in entries if each.name.lower().startswith(typed.lower())]
    except (OSError, RuntimeError, ValueError):
        return []
    ranked = sorted(_ranked(each) for each in found if typed or not each.name.startswith("."))
    return [name for *_, name in ranked[:MOST_NAMES]]


def _ranked(entry: os.DirEntry[str]) -> tuple[int, float, str, str]:
    name = entry.name
    with suppress(OSError):
        if entry.is_dir():
            return 0, 0, name.lower(), f"{name}/"
        if name.lower().endswith(".jsonl"):
            return 2, -entry.stat().st_mtime, name.lower(), name
    return 1, 0, name.lower(), name


def _shortened(folder: Path) -> str:
    with suppress(ValueError, RuntimeError):
        return f"~/{folder.relative_to(Path.home()).as_posix()}/"
    return f"{folder.as_posix()}/"


def _quoted(path: str) -> str:
    """A folder's quote is left open, since more is to come."""
    return f'"{path}' if path.endswith("/") else f'"{path}"'
