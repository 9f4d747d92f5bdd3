"""The formats that `import` reads. To add one, give it a file in this folder and a row in `FORMATS`."""

from collections.abc import Callable

from msgspec import Struct

from tracker.core.commands.refusal import Invalid
from tracker.core.game import Games
from tracker.importers.formats import (
    csv_roster,
    one_page_dungeon,
    saved_fight,
    script,
    stat_block_files,
    universal_vtt,
    xlsx_roster,
)
from tracker.importers.job import Job, Summary
from tracker.importers.source import Source


class Format(Struct, frozen=True):
    recognises: Callable[[Job], bool]
    read: Callable[[Job], Summary]


FORMATS = (
    Format(lambda job: job.source.is_save, saved_fight.read),
    Format(lambda job: "rects" in job.source.json_keys, one_page_dungeon.read),
    Format(lambda job: "resolution" in job.source.json_keys, universal_vtt.read),
    Format(lambda job: job.source.data.startswith(xlsx_roster.SIGNATURE), xlsx_roster.read),
    Format(lambda job: stat_block_files.recognises(job.source), stat_block_files.read),
    Format(csv_roster.has_clear_header, csv_roster.read),
    Format(script.recognises, script.read),
    Format(csv_roster.may_be_table, csv_roster.read),
)
"""The first row that recognises a file reads it. Text comes last, since asking for it refuses a binary file."""


def read(job: Job) -> Summary:
    """Imports the job's file, whichever format it is in."""
    if job.request.party and not job.source.is_save:
        raise Invalid("it is not a save, so it has no party. Leave out party")
    for each in FORMATS:
        if each.recognises(job):
            return each.read(job)
    raise Invalid("it is not a roster with a Name column, a map, a script or a save")


def plays_as_script(source: Source, games: Games) -> bool:
    """Whether `tracker play` should run the file line by line, rather than import it."""
    if source.data.startswith(xlsx_roster.SIGNATURE) or source.is_json_object or stat_block_files.recognises(source):
        return False
    text = source.decoded.text
    if script.is_mostly_commands(text, games):
        return True
    sheet = csv_roster.first_rows(text, games)
    return not sheet.has_clear_header and sheet.common_width < 2
