"""Sitting down at a table: a save, a copy of one, a script, or a new fight."""

import re
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct

from tracker.core.game import Games
from tracker.core.words import quote
from tracker.store.access import Access
from tracker.store.bestiary import Bestiary
from tracker.store.errors import FileError
from tracker.store.journal import Journal
from tracker.store.library import Saved, is_save, new_path, saved_fights
from tracker.store.scripts import script_lines
from tracker.store.writer import Writer
from tracker.table.table import Table


class Example(Struct, frozen=True):
    path: Path
    title: str
    game: str


@dataclass(frozen=True)
class Lobby:
    """Where fights are kept, and how to open one. Each method raises FileError if it cannot."""

    games: Games
    home: Path
    shipped: Path
    seed: int | None = None
    rules: Mapping[str, str] = field(default_factory=dict)
    """The house rules that a new fight starts with, in whichever games have them."""
    _unused: dict[Path, int] = field(default_factory=dict)

    @property
    def saves(self) -> Path:
        return self.home / "saves"

    @property
    def host_key(self) -> Path:
        return self.home / "host_key"

    @property
    def bug_log(self) -> Path:
        return self.home / "bugs.log"

    @property
    def bestiary(self) -> Bestiary:
        return Bestiary(self.home / "bestiary.json")

    def recent(self) -> list[Saved]:
        return saved_fights(self.saves, self.games)

    def examples(self) -> list[Example]:
        found = []
        for path in sorted(self.shipped.glob("*.fight")):
            heading = dict(line.partition(" ")[::2] for _, line in script_lines(path))
            found.append(Example(path, heading["title"], heading["game"]))
        return sorted(found, key=lambda example: list(self.games).index(example.game))

    def finished_examples(self) -> list[Saved]:
        return saved_fights(self.shipped, self.games)

    def resume(self, save: Path) -> Table:
        """The save is begun if it does not exist."""
        journal = Writer.open(save, self.games)
        try:
            return Table(journal, self.seed, Access(self.home / "seats.json"), self.bestiary, self.bug_log)
        except FileError:
            journal.close()
            raise

    def new(self, game: str) -> Table:
        save, lines = new_path(self.saves, game), self._opening(game)
        self._unused[save] = len(lines)
        return self._begin(save, "", enumerate(lines))

    def _opening(self, game: str) -> list[str]:
        own = (rule.name for rule in self.games[game].rules if rule.name in self.rules)
        return [f"game {game}", *(f"rule {name} {quote(self.rules[name])}" for name in own)]

    def play(self, file: Path, save: Path | None = None, game: str | None = None) -> Table:
        """A save is continued, or copied to `save` if that is given. Any other file begins a new save.

        An example is always copied.
        """
        if save and save.exists() and not (file.exists() and save.samefile(file) and is_save(file)):
            raise FileError(f"{save} already exists. Continue it with tracker play {save}, or choose another name")
        if not is_save(file):
            from tracker.table.importing.importer import is_script

            if not is_script(file, self.games):
                return self._import(file, save or new_path(self.saves, file.stem), game)
            lines = list(script_lines(file))
            if not lines:
                raise FileError(f"{file} is not a save or a script: it has no commands")
            return self._begin(
                save or new_path(self.saves, file.stem),
                f"{file}, ",
                [(0, f"game {game}")] * bool(game) + lines,
                file.parent,
            )
        Journal.read(file, self.games).close()
        if save is None and file.resolve().parent == self.shipped.resolve():
            save = new_path(self.saves, file.stem)
        if save and not save.exists():
            try:
                save.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, save)
            except OSError as error:
                raise FileError.of(save, error) from None
        return self.resume(save or file)

    def _import(self, file: Path, save: Path, game: str | None) -> Table:
        """With no game given, the first; or if a roster lacks its stats, the last, which needs none."""
        names, faults = [game] if game else [next(iter(self.games)), next(reversed([*self.games]))], []
        for name in names:
            try:
                return self._begin(save, "", enumerate([*self._opening(name), f"import {quote(str(file))}"]))
            except FileError as error:
                faults.append(error)
                if "which this game needs" not in str(error):
                    break
        if re.search(r"\b(columns|sheet)=", str(faults[-1])):
            raise FileError(f"{faults[-1]}. That is an option of import: run tracker, begin a fight and press i")
        raise faults[-1]

    def leave(self, table: Table) -> None:
        """A new fight in which only the game was chosen is not worth a place in the list."""
        journal = table.journal
        journal.close()
        if journal.path and len(journal) == self._unused.get(journal.path):
            journal.path.unlink(missing_ok=True)

    def _begin(self, save: Path, source: str, lines: Iterable[tuple[int, str]], folder: Path = Path()) -> Table:
        table = self.resume(save)
        table.folder = folder
        for number, line in lines:
            if not (reply := table.run(line)).ok:
                table.journal.close()
                save.unlink()
                raise FileError(f"{source}line {number}: {reply.text}" if source else reply.text)
        table.folder = Path()
        return table
