"""What the reader of a format is given, and what it returns."""

from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec import Struct

from tracker.core.bestiary import BestiaryEntry
from tracker.core.commands.refusal import LongList
from tracker.core.commands.side_effects import ImportFile
from tracker.core.commands.step import Step
from tracker.core.copies import stem
from tracker.core.spelling import fold
from tracker.importers.source import Source

MOST_FOR_A_FIGHT = 30


class Summary(Struct, frozen=True):
    """What an import did, for the log and the preview."""

    headline: str
    """Completes "Imported FILE: …"."""
    notes: tuple[str, ...] = ()
    entries: tuple[BestiaryEntry, ...] = ()
    """With `keep`, what goes in the bestiary without passing through a fight."""


class Job(Struct, frozen=True):
    """One file to import. The functions do the work that needs the command language or the store."""

    source: Source
    request: ImportFile
    step: Step
    """Collects every change. It is thrown away if the reader raises a `Refusal`."""
    run_command: Callable[[str], None]
    run_script: Callable[[str, Path], Summary]
    """Takes the script's text and the folder that it is in."""
    load_party: Callable[[Path, ImportFile], Summary]
    roll: Callable[[str, str], int]
    """Takes dice and the words for the log, such as "How many Hound", and returns the total."""

    def bestiary_offer(self, names: Iterable[str]) -> LongList | None:
        """Returns the question to raise before so many are brought into the fight. Copies count as one."""
        different = len({fold(stem(name)) for name in names}) if self.request.offers_bestiary else 0
        return LongList(different) if different > MOST_FOR_A_FIGHT else None
