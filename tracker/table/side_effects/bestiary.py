"""`keep` and `unkeep`."""

from collections.abc import Iterable
from pathlib import Path

from tracker.core.commands.refusal import Impossible, Ruling
from tracker.core.commands.results import Added, Result, Results
from tracker.core.commands.side_effects import KeepInBestiary, RemoveFromBestiary
from tracker.core.copies import stem
from tracker.core.event import Event
from tracker.core.fight import Combatant, Fight
from tracker.core.spelling import fold
from tracker.core.words import listing
from tracker.language.scripting import bestiary_entry
from tracker.table.reply import Reply
from tracker.table.state import Call, TableState


class Kept(Result, frozen=True):
    kept: list[str]


def keep(call: Call, request: KeepInBestiary) -> Reply:
    # Another tracker may have changed the bestiary since this one read it.
    call.table.load_bestiary()
    return store(call.table, call.table.fight, _confirmed_people(call, request))


def preview_keep(call: Call, request: KeepInBestiary) -> Reply:
    _confirmed_people(call, request)
    return call.decision.preview()


def _confirmed_people(call: Call, request: KeepInBestiary) -> list[Combatant]:
    """Returns those to keep. A person is asked before an entry is replaced, and a script is not."""
    fight = call.table.fight
    people = [fight.combatants[key] for key in request.who]
    if call.is_interactive and not request.forced:
        refuse_to_replace(call.table, fight, people)
    return people


def refuse_to_replace(table: TableState, fight: Fight, people: Iterable[Combatant]) -> None:
    """Raises a Ruling if keeping them would replace any entry."""
    if earlier := _already_kept(table, fight, people):
        raise Ruling(f"That replaces {listing(earlier)} in the bestiary, which undo does not reach")


def store(table: TableState, fight: Fight, people: list[Combatant], working: str = "") -> Reply:
    """Keeps combatants of that fight, which need not be the table's own."""
    entries = {fold(stem(who.name)): bestiary_entry(fight, who, stem(who.name)) for who in people}
    if not entries:
        raise Impossible("There is nobody in that to keep")
    notes = [working] if working else []
    if earlier := _already_kept(table, fight, people):
        notes.append(f"replaces the earlier {listing(earlier)}")
    if backup := table.bestiary.change(fight.setup.game, {**entries}):
        notes.append(_backup_note(backup))
    table.load_bestiary()
    names = [entry.name for entry in entries.values()]
    event = Event("answer", f"Kept in the bestiary: {listing(names)}", working="; ".join(notes))
    return Reply((event,), Results(Kept(names), Added([])))


def _already_kept(table: TableState, fight: Fight, people: Iterable[Combatant]) -> list[str]:
    """Returns the names of the entries that keeping them would replace."""
    kept = table.games[fight.setup.game].bestiary
    return [kept[key].name for key in dict.fromkeys(fold(stem(who.name)) for who in people) if key in kept]


def remove(call: Call, request: RemoveFromBestiary) -> Reply:
    backup = call.table.bestiary.change(call.table.game.name, {fold(request.name): None})
    call.table.load_bestiary()
    working = _backup_note(backup) if backup else ""
    return Reply((Event("answer", f"{request.name} has left the bestiary", working=working),))


def _backup_note(backup: Path) -> str:
    return f"the earlier bestiary is kept as {backup.name}"
