"""`keep` and `unkeep`."""

from collections.abc import Iterable
from pathlib import Path

from tracker.core.bestiary import BestiaryEntry
from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Impossible, Ruling
from tracker.core.commands.results import Added, Kept, Results
from tracker.core.commands.side_effects import KeepInBestiary, RemoveFromBestiary
from tracker.core.copies import stem
from tracker.core.event import Event
from tracker.core.fight import Fight
from tracker.core.spelling import fold
from tracker.core.words import listing
from tracker.language.scripting import bestiary_entry
from tracker.table.reply import Reply
from tracker.table.state import Call, TableState


def keep(call: Call, request: KeepInBestiary) -> Reply:
    # Another tracker may have changed the bestiary since this one read it.
    call.table.load_bestiary()
    return store(call.table, _confirmed_entries(call, request))


def preview_keep(call: Call, request: KeepInBestiary) -> Reply:
    _confirmed_entries(call, request)
    return call.decision.preview()


def _confirmed_entries(call: Call, request: KeepInBestiary) -> list[BestiaryEntry]:
    """Returns what to keep. A person is asked before an entry is replaced, and a script is not."""
    fight = call.table.fight
    entries = entries_for(fight, (fight.combatants[key] for key in request.who))
    if call.is_interactive and not request.forced:
        refuse_to_replace(call.table, entries)
    return entries


def entries_for(fight: Fight, people: Iterable[Combatant]) -> list[BestiaryEntry]:
    """The fight need not be the table's own."""
    return [bestiary_entry(fight, who, stem(who.name)) for who in people]


def refuse_to_replace(table: TableState, entries: Iterable[BestiaryEntry]) -> None:
    """Raises a Ruling if keeping them would replace any entry."""
    if earlier := _already_kept(table, entries):
        raise Ruling(f"That replaces {listing(earlier)} in the bestiary, which undo does not reach")


def store(table: TableState, entries: list[BestiaryEntry], working: str = "") -> Reply:
    """Keeps them all in one write. Of several with one name, the last is kept."""
    by_key = {fold(entry.name): entry for entry in entries}
    if not by_key:
        raise Impossible("There is nobody in that to keep")
    notes = [working] if working else []
    if earlier := _already_kept(table, entries):
        notes.append(f"replaces the earlier {listing(earlier)}")
    if backup := table.bestiary.change(table.game.name, {**by_key}):
        notes.append(_backup_note(backup))
    table.load_bestiary()
    names = [entry.name for entry in by_key.values()]
    event = Event("answer", f"Kept in the bestiary: {listing(names)}", working="; ".join(notes))
    return Reply((event,), Results(Kept(names), Added([])))


def _already_kept(table: TableState, entries: Iterable[BestiaryEntry]) -> list[str]:
    """Returns the names of the entries that keeping these would replace."""
    kept = table.game.bestiary
    return [kept[key].name for key in dict.fromkeys(fold(entry.name) for entry in entries) if key in kept]


def remove(call: Call, request: RemoveFromBestiary) -> Reply:
    backup = call.table.bestiary.change(call.table.game.name, {fold(request.name): None})
    call.table.load_bestiary()
    working = _backup_note(backup) if backup else ""
    return Reply((Event("answer", f"{request.name} has left the bestiary", working=working),))


def _backup_note(backup: Path) -> str:
    return f"the earlier bestiary is kept as {backup.name}"
