"""`import`, `script` and `saveas`, which read and write the GM's own files."""

from contextlib import suppress
from pathlib import Path

from tracker.core.bestiary import BestiaryEntry
from tracker.core.commands.refusal import Forbidden, Incomplete, Invalid, Ruling
from tracker.core.commands.results import Result, Results
from tracker.core.commands.side_effects import ImportFile, SaveAs, SetUpFight, WriteScript
from tracker.core.commands.step import Step
from tracker.core.dice.rolls import Chance
from tracker.core.event import Event
from tracker.core.fight import Fight
from tracker.core.structs import replace
from tracker.language.scripting import as_script
from tracker.store.errors import AlreadyExists, FileError
from tracker.store.files import write_text
from tracker.store.library import is_save
from tracker.table.renaming import renamed_results, renames
from tracker.table.reply import Reply
from tracker.table.side_effects import bestiary
from tracker.table.state import Call, TableState

LARGEST_PREVIEW = 1_000_000
"""A preview runs at every key, so a file of more bytes than this is read only on Enter."""


class SavedAs(Result, frozen=True):
    save: str


def import_file(call: Call, request: ImportFile) -> Reply:
    table = call.table
    if request.keep:
        table.load_bestiary()
    step, entries = _imported(table, _as_asked(call, request), table.chance)
    if request.keep:
        return bestiary.store(table, entries, step.events[0].working)
    entry = table.commit(step.fight, call.line, step.events, None)
    return Reply(entry.events, renamed_results(step.results, renames(step.fight, table.fight)), entry=entry.n)


def _as_asked(call: Call, request: ImportFile) -> ImportFile:
    """A person is offered the bestiary for a long list, and a script is not."""
    return replace(request, offers_bestiary=call.is_interactive and not (request.keep or request.forced))


def _too_large_to_preview(table: TableState, file: str) -> Reply | None:
    from tracker.table.importing.importer import located

    with suppress(OSError):
        if (size := located(file, table.folder).stat().st_size) > LARGEST_PREVIEW:
            return Reply.saying(f"{size / 10**6:.0f} MB: Enter reads it, and undo takes it back")
    return None


def preview_import(call: Call, request: ImportFile) -> Reply:
    if reply := _too_large_to_preview(call.table, request.file):
        return reply
    # Only the summary is shown, so any faces will do for the rolls in the file.
    step, _ = _imported(call.table, _as_asked(call, request), lambda sides: 0, is_preview=True)
    return Reply(tuple(step.events[:1]), step.results)


def _imported(
    table: TableState, request: ImportFile, chance: Chance | None, *, is_preview: bool = False
) -> tuple[Step, list[BestiaryEntry]]:
    """Runs the import without saving it. One that is for the bestiary runs in an empty fight, and gives entries."""
    from tracker.table.importing.importer import Importer

    fight = Fight(replace(table.fight.setup, mode="story")) if request.keep else table.fight
    importer = Importer(fight, table.games, chance, is_preview=is_preview)
    importer.bring_in(request, table.folder)
    step = importer.step
    if not request.keep:
        return step, []
    entries = importer.entries + bestiary.entries_for(step.fight, step.fight.combatants.values())
    if not request.forced:
        bestiary.refuse_to_replace(table, entries)
    return step, entries


def set_up_fight(call: Call, request: SetUpFight) -> Reply:
    table = call.table
    step = _prepared(call, request, table.chance)
    entry = table.commit(step.fight, call.line, step.events, None)
    return Reply(entry.events, renamed_results(step.results, renames(step.fight, table.fight)), entry=entry.n)


def preview_set_up(call: Call, request: SetUpFight) -> Reply:
    if reply := _too_large_to_preview(call.table, request.file):
        return reply
    step = _prepared(call, request, lambda sides: 0, is_preview=True)
    summary = step.events[len(call.decision.step.events)]
    return Reply((step.events[0], summary), step.results)


def _prepared(call: Call, request: SetUpFight, chance: Chance | None, *, is_preview: bool = False) -> Step:
    """Imports the file into what `fight` has left, without saving it. The file may be what gives the title."""
    from tracker.table.importing.prepared_fight import PreparedFight

    begun = call.decision.step
    importer = PreparedFight(begun.fight, call.table.games, chance, is_preview=is_preview)
    step = importer.set_up(request, call.table.folder)
    opening, *endings = begun.events
    step.events[:0] = [replace(opening, text=step.fight.setup.heading), *endings]
    step.report(*begun.results)
    return step


def write_script(call: Call, request: WriteScript) -> Reply:
    path = _path(request.file)
    if is_save(path):
        raise Invalid(f"{path} is a save, or named like one. End the name in .fight")
    try:
        write_text(path, as_script(call.table.fight), replace=request.forced)
    except AlreadyExists:
        raise Ruling(f"{request.file} already exists, and would be replaced") from None
    except FileError as error:
        raise Invalid(str(error)) from None
    return Reply.saying(f"The set-up is in {path}. Start from it with tracker play, or import it as reinforcements")


def save_as(call: Call, request: SaveAs) -> Reply:
    table = call.table
    # Under `tracker serve` nobody is at the host, so a GM's seat must be able to rescue the fight.
    if call.seat and table.journal.has_its_file:
        raise Forbidden("Only the GM at the host's own terminal can leave a save that still works")
    path = _path(request.file) if request.file else table.journal.unused_path()
    if path is None:
        raise Incomplete("This fight has no save yet, so saveas needs a name: saveas fight.jsonl")
    if path.suffix.lower() != ".jsonl":
        path = Path(f"{path}.jsonl")
    try:
        table.continue_in(path)
    except AlreadyExists as error:
        raise Invalid(str(error)) from None
    if call.seat:
        return Reply.saying("The fight carries on in a new save, beside the old one")
    return Reply((Event("answer", f"The fight carries on in {path}"),), Results(SavedAs(str(path))))


def _path(typed: str) -> Path:
    try:
        return Path(typed).expanduser()
    except RuntimeError as error:
        raise Invalid(f"{typed}: {error}") from None
