"""Opens a table from a save, a copy of a save, a script or an imported file, or for a new fight."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import Struct, field

from tracker.core.commands.refusal import Refusal
from tracker.core.commands.side_effects import MakeForecast, SaveAs, SetHosting, WriteScript
from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.core.words import quote
from tracker.importers.faults import BadFile, WrongGame
from tracker.store.bestiary import Bestiary
from tracker.store.errors import FileError
from tracker.store.journal import Journal
from tracker.store.library import SaveSummary, is_save, new_path, saved_fights
from tracker.store.logins import LoginStore
from tracker.store.migration import copy_save
from tracker.store.scripts import script_lines
from tracker.store.writer import Writer
from tracker.table.table import Table

PASSED_OVER_IN_SET_UP = (MakeForecast,)
"""Nobody reads the answers of the lines that set a fight up."""
PASSED_OVER_IN_MEMORY = (SaveAs, SetHosting, WriteScript)
"""These would reach outside the process, and none of them changes the fight."""


class Example(Struct, frozen=True):
    path: Path
    title: str
    game: str


class RefusedLine(Struct, frozen=True):
    """The line that stopped a fight from being set up."""

    number: int
    refusal: Refusal


class Lobby(Struct, frozen=True):
    """Knows where fights are kept, and opens them. A method that cannot open its fight raises `FileError`."""

    games: Games
    home: Path
    shipped: Path
    """The folder of the examples that come with the program."""
    seed: int | None = None
    rules: Mapping[str, str] = field(default_factory=dict)
    """The house rules that a new fight starts with, in whichever games have them."""
    _entries_when_new: dict[Path, int] = field(default_factory=dict)
    """How long the save of each new fight was before the GM did anything."""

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
    def bestiary_file(self) -> Path:
        return self.home / "bestiary.json"

    @property
    def bestiary(self) -> Bestiary:
        return Bestiary(self.bestiary_file)

    def recent(self) -> list[SaveSummary]:
        return saved_fights(self.saves, self.games)

    def examples(self) -> list[Example]:
        found = []
        for path in sorted(self.shipped.glob("*.fight")):
            commands = (line.partition(" ") for _, line in script_lines(path))
            by_verb = {verb: rest for verb, _, rest in commands}
            found.append(Example(path, by_verb.get("title", path.stem), by_verb.get("game", next(iter(self.games)))))
        return sorted(found, key=lambda example: list(self.games).index(example.game))

    def finished_examples(self) -> list[SaveSummary]:
        return saved_fights(self.shipped, self.games)

    def resume(self, save: Path) -> Table:
        """Opens a save, and creates it if it does not exist."""
        journal = Writer.open(save, self.games)
        try:
            return Table(journal, self.seed, LoginStore(self.home / "seats.json"), self.bestiary, self.bug_log)
        except FileError:
            journal.close()
            raise

    def new(self, game: str) -> Table:
        return self._begin(new_path(self.saves, game), self._setup_lines(game))

    def new_evening(self, earlier: Path) -> Table:
        """Starts a save with the game, house rules, party and seats of another. Logins go by a seat's name."""
        with Journal.read(earlier, self.games) as journal:
            setup = journal.fight_at(len(journal)).setup
        rules = (f"rule {name} {quote(value)}" for name, value in setup.rules.items())
        lines = [f"game {setup.game}", *rules, f"import {quote(str(earlier))} party"]
        return self._begin(new_path(self.saves, "evening"), lines)

    def _begin(self, save: Path, lines: list[str]) -> Table:
        self._entries_when_new[save] = len(lines)
        outcome = _set_up(self.resume(save), enumerate(lines))
        if isinstance(outcome, RefusedLine):
            raise FileError(str(outcome.refusal))
        return outcome

    def _setup_lines(self, game: str) -> list[str]:
        """Returns the commands that choose the game and set the GM's house rules for it."""
        names = (rule.name for rule in self.games[game].rules if rule.name in self.rules)
        return [f"game {game}", *(f"rule {name} {quote(self.rules[name])}" for name in names)]

    def play(self, file: Path, save: Path | None = None, game: str | None = None) -> Table:
        """Continues a save, or a copy of it if `save` is given. Any other file starts a new save.

        An example is always copied, so that it stays as it was shipped.
        """
        if save and save.exists() and not (file.exists() and save.samefile(file) and is_save(file)):
            raise FileError(f"{save} already exists. Continue it with tracker play {save}, or choose another name")
        if not is_save(file):
            return self._start_from(file, partial(self.resume, save or new_path(self.saves, file.stem)), game)
        Journal.read(file, self.games).close()
        if save is None and file.resolve().parent == self.shipped.resolve():
            save = new_path(self.saves, file.stem)
        if save and not save.exists():
            copy_save(file, save)
        return self.resume(save or file)

    def fight_in_memory(self, file: Path) -> Fight:
        """Gives the fight that `play` would start from a file that is not a save, and stores nothing."""
        import shutil
        import tempfile

        def new_table() -> Table:
            table = Table(Writer.in_memory(self.games), self.seed, bestiary=Bestiary(copy), bug_log=self.bug_log)
            table.passed_over = PASSED_OVER_IN_MEMORY
            return table

        with tempfile.TemporaryDirectory() as folder:
            # A script may keep a creature and then add it, so it gets a copy of the bestiary to change.
            copy = Path(folder) / self.bestiary_file.name
            with suppress(OSError):
                shutil.copyfile(self.bestiary_file, copy)
            return self._start_from(file, new_table, None).fight

    def _start_from(self, file: Path, new_table: Callable[[], Table], game: str | None) -> Table:
        from tracker.table.importing.importer import is_script

        start = self._play_script if is_script(file, self.games) else self._play_import
        return start(file, new_table, game)

    def _play_script(self, file: Path, new_table: Callable[[], Table], game: str | None) -> Table:
        lines = list(script_lines(file))
        if not lines:
            raise FileError(f"{file} is not a save or a script: it has no commands")
        if game:
            lines.insert(0, (0, f"game {game}"))
        outcome = _set_up(new_table(), lines, file.parent)
        if isinstance(outcome, RefusedLine):
            raise FileError(f"{file}, line {outcome.number}: {outcome.refusal}")
        return outcome

    def _play_import(self, file: Path, new_table: Callable[[], Table], game: str | None) -> Table:
        """The default game is the first. A roster that lacks that game's stats gets the fallback game."""

        def attempt(name: str) -> Table | RefusedLine:
            return _set_up(new_table(), enumerate([*self._setup_lines(name), f"import {quote(str(file))}"]))

        outcome = attempt(game or next(iter(self.games)))
        if not game and isinstance(outcome, RefusedLine) and isinstance(outcome.refusal, WrongGame):
            outcome = attempt(next(each.name for each in self.games.values() if each.is_fallback))
        if not isinstance(outcome, RefusedLine):
            return outcome
        refusal = outcome.refusal
        if isinstance(refusal, BadFile) and refusal.option_to_use:
            raise FileError(f"{refusal}. That is an option of import: run tracker, begin a fight and use import there")
        raise FileError(str(refusal))

    def leave(self, table: Table) -> None:
        """Closes the save. A new fight in which the GM did nothing is deleted, to keep the list of fights short."""
        journal = table.journal
        if journal.path and len(journal) == self._entries_when_new.get(journal.path):
            journal.discard()
        else:
            journal.close()


def _set_up(table: Table, lines: Iterable[tuple[int, str]], folder: Path = Path()) -> Table | RefusedLine:
    """Runs numbered lines at a new table, and deletes its save if one is refused. Imports look in `folder` first."""
    passed_over = table.passed_over
    table.folder, table.passed_over = folder, (*passed_over, *PASSED_OVER_IN_SET_UP)
    for number, line in lines:
        if refusal := table.run(line).refusal:
            table.journal.discard()
            return RefusedLine(number, refusal)
    table.folder, table.passed_over = Path(), passed_over
    return table
