"""What the reader of a format is given, and what it returns."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from tracker.core.bestiary import BestiaryEntry
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.side_effects import ImportFile
from tracker.core.commands.step import Step
from tracker.importers.source import Source


class Summary(Struct, frozen=True):
    """What an import did, for the log and the preview."""

    headline: str
    """Completes "Imported FILE: …"."""
    notes: tuple[str, ...] = ()
    entries: tuple[BestiaryEntry, ...] = ()
    """With `keep`, what goes in the bestiary without passing through a fight."""


def _no_dice(dice: str, about: str) -> int:
    raise Invalid(f"{dice} cannot be rolled here")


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
    roll: Callable[[str, str], int] = _no_dice
    """Takes dice and the words for the log, such as "How many Hound", and returns the total."""
