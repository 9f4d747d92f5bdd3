"""The folder of saved fights."""

import re
from datetime import datetime
from itertools import count
from pathlib import Path

from msgspec import Struct

from tracker.core.game import Games
from tracker.store.format import LONGEST_HEADER, FileError, read_header
from tracker.store.journal import Journal


class Saved(Struct, frozen=True):
    path: Path
    played: datetime
    title: str
    game: str = ""
    progress: str = ""
    party: tuple[str, ...] = ()
    fault: str = ""
    """Why it cannot be opened, if it cannot."""

    def matches(self, words: str) -> bool:
        facts = [self.title, self.game, self.progress, *self.party, self.path.stem, f"{self.played:%Y-%m-%d %B}"]
        return all(word in " ".join(facts).casefold() for word in words.casefold().split())


def is_save(path: Path) -> bool:
    if path.suffix.lower() == ".jsonl":
        return True
    try:
        with path.open("rb") as file:
            return path.is_file() and read_header(file.readline(LONGEST_HEADER)) is not None
    except OSError:
        return False


def new_path(folder: Path, name: str) -> Path:
    slug = re.sub(r"\W+", "-", name.lower()).strip("-")[:40] or "fight"
    stem = f"{slug}-{datetime.now():%Y-%m-%d}"
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.jsonl" for n in count(1))
    return next(path for path in paths if not path.exists())


def summary(path: Path, games: Games) -> Saved:
    played = datetime.fromtimestamp(path.stat().st_mtime)
    try:
        with Journal.read(path, games) as journal:
            fight = journal.fight_at(len(journal))
    except FileError as error:
        return Saved(path, played, path.stem, fault=str(error))
    party = tuple(who.name for who in fight.roster() if who.side == "pc")
    return Saved(path, played, fight.setup.title or path.stem, games[fight.setup.game].title, fight.progress(), party)


def saved_fights(folder: Path, games: Games) -> list[Saved]:
    """Newest first."""
    paths = sorted((path for path in folder.glob("*.jsonl") if path.is_file()), key=lambda path: -path.stat().st_mtime)
    return [summary(path, games) for path in paths]
