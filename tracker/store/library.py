"""The folder of saved fights."""

import re
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from tracker.core.game import Games
from tracker.core.structs import replace
from tracker.store.errors import FileError
from tracker.store.files import unused_path
from tracker.store.format import LONGEST_HEADER, read_header
from tracker.store.journal import Journal


class SaveSummary(Struct, frozen=True):
    """What the list of fights says about one save."""

    path: Path
    played: datetime
    title: str
    game: str = ""
    progress: str = ""
    party: tuple[str, ...] = ()
    fault: str = ""
    """Why it cannot be opened, or empty if it can."""
    titles: tuple[str, ...] = ()
    """The titles of all the evening's fights. `title` is the first."""

    def matches(self, words: str) -> bool:
        facts = [
            self.title,
            *self.titles,
            self.game,
            self.progress,
            *self.party,
            self.path.stem,
            f"{self.played:%Y-%m-%d %B}",
        ]
        return all(word in " ".join(facts).casefold() for word in words.casefold().split())


def is_save(path: Path) -> bool:
    """Whether the file is a save, or is named like one."""
    if path.suffix.lower() == ".jsonl":
        return True
    try:
        # Opening a named pipe would wait for a writer.
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return read_header(file.readline(LONGEST_HEADER)) is not None
    except OSError:
        return False


def new_path(folder: Path, name: str) -> Path:
    """Returns an unused path for a save, made from the name and today's date."""
    slug = re.sub(r"\W+", "-", name.lower()).strip("-")[:40] or "fight"
    return unused_path(folder / f"{slug}-{datetime.now():%Y-%m-%d}", ".jsonl")


def summary(path: Path, games: Games) -> SaveSummary:
    played = datetime.fromtimestamp(path.stat().st_mtime)
    try:
        with Journal.read(path, games) as journal:
            fight = journal.fight_at(len(journal))
    except FileError as error:
        return SaveSummary(path, played, path.stem, fault=str(error))
    party = tuple(who.name for who in fight.roster() if who.side == "pc")
    setup, progress = fight.setup, fight.progress()
    titles = tuple(filter(None, [*setup.earlier_titles, setup.title]))
    if setup.earlier_fights:
        # With no earlier title, the present one names the save and need not be repeated.
        latest = setup if setup.earlier_titles else replace(setup, title="")
        progress = f"{latest.heading} · {progress}"
    title = titles[0] if titles else path.stem
    return SaveSummary(path, played, title, games[setup.game].title, progress, party, titles=titles)


def saved_fights(folder: Path, games: Games) -> list[SaveSummary]:
    """Summarises each save in the folder, newest first."""
    paths = sorted((path for path in folder.glob("*.jsonl") if path.is_file()), key=lambda path: -path.stat().st_mtime)
    return [summary(path, games) for path in paths]
