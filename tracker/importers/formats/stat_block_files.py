"""The formats that hold stat blocks. Each reads a file into the same `Contents`."""

from collections.abc import Callable

from tracker.core.commands.refusal import Invalid
from tracker.importers.formats import improved_initiative, obsidian_note, srd_json
from tracker.importers.job import Job, Summary
from tracker.importers.source import Source
from tracker.importers.stat_blocks.adding import add_creatures
from tracker.importers.stat_blocks.model import Contents

READERS = (
    (improved_initiative.recognises, improved_initiative.read),
    (srd_json.recognises, srd_json.read),
    (obsidian_note.recognises, obsidian_note.read),
)


def _reader(source: Source) -> Callable[[Source], Contents] | None:
    return next((read for recognises, read in READERS if recognises(source)), None)


def recognises(source: Source) -> bool:
    return _reader(source) is not None


def read(job: Job) -> Summary:
    reader = _reader(job.source)
    assert reader
    return add_creatures(job, reader(job.source))


def count_creatures(source: Source) -> int:
    """Counts the stat blocks without importing them. Any other file, and one that would be refused, has none."""
    try:
        reader = _reader(source)
        return len(reader(source).creatures) if reader else 0
    except Invalid:
        return 0
