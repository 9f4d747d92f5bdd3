"""`import` and `script`, which read and write the GM's own files."""

from contextlib import suppress
from pathlib import Path

from tracker.core.commands.refusal import Invalid, Ruling
from tracker.core.commands.side_effects import ImportFile, WriteScript
from tracker.core.commands.step import Step
from tracker.core.dice.rolls import Chance
from tracker.core.fight import Fight
from tracker.core.structs import replace
from tracker.core.words import listing
from tracker.language.scripting import as_script
from tracker.store.library import is_save
from tracker.table.reply import Reply
from tracker.table.side_effects import bestiary
from tracker.table.state import Call, TableState

LARGEST_PREVIEW = 1_000_000
"""A preview runs at every key, so a file of more bytes than this is read only on Enter."""


def import_file(call: Call, request: ImportFile) -> Reply:
    table = call.table
    step = _imported(table, request, table.chance)
    if request.keep:
        return bestiary.store(table, step.fight, list(step.fight.combatants.values()), step.events[0].working)
    entry = table.commit(step.fight, call.line, step.events, None)
    return Reply(entry.events, step.results, entry=entry.n)


def preview_import(call: Call, request: ImportFile) -> Reply:
    from tracker.table.importing.importer import located

    with suppress(OSError):
        if (size := located(request.file, call.table.folder).stat().st_size) > LARGEST_PREVIEW:
            return Reply.saying(f"{size / 10**6:.0f} MB: Enter reads it, and undo takes it back")
    # Only the summary is shown, so any faces will do for the rolls in the file.
    step = _imported(call.table, request, lambda sides: 0)
    return Reply(tuple(step.events[:1]), step.results)


def _imported(table: TableState, request: ImportFile, chance: Chance | None) -> Step:
    """Runs the import without saving it. One that is for the bestiary runs in an empty fight."""
    from tracker.table.importing.importer import Importer

    fight = Fight(replace(table.fight.setup, mode="story")) if request.keep else table.fight
    importer = Importer(fight, table.games, chance)
    importer.bring_in(request, table.folder)
    step = importer.step
    earlier = bestiary.already_kept(table, step.fight, step.fight.combatants.values()) if request.keep else []
    if earlier and not request.forced:
        raise Ruling(f"That replaces {listing(earlier)} in the bestiary, which undo does not reach")
    return step


def write_script(call: Call, request: WriteScript) -> Reply:
    try:
        path = Path(request.file).expanduser()
        if is_save(path):
            raise Invalid(f"{path} is a save, or named like one. End the name in .fight")
        with path.open("w" if request.forced else "x", encoding="utf-8") as file:
            file.write(as_script(call.table.fight))
    except FileExistsError:
        raise Ruling(f"{request.file} already exists, and would be replaced") from None
    except (OSError, RuntimeError) as error:
        raise Invalid(f"{request.file}: {getattr(error, 'strerror', error)}") from None
    return Reply.saying(f"The set-up is in {path}. Start from it with tracker play, or import it as reinforcements")
