"""`keep` and `unkeep`."""

from collections.abc import Iterable

from tracker.core.commands.refusal import Impossible
from tracker.core.commands.results import Added, Result, Results
from tracker.core.commands.side_effects import KeepInBestiary, RemoveFromBestiary
from tracker.core.copies import stem
from tracker.core.event import Event
from tracker.core.fight import Combatant, Fight
from tracker.core.names import fold
from tracker.core.words import listing
from tracker.language.scripting import as_beast
from tracker.table.reply import Reply
from tracker.table.state import Call, TableState


class Kept(Result, frozen=True):
    kept: list[str]


def keep(call: Call, request: KeepInBestiary) -> Reply:
    fight = call.table.fight
    return store(call.table, fight, [fight.combatants[key] for key in request.who])


def store(table: TableState, fight: Fight, people: list[Combatant], working: str = "") -> Reply:
    """Keeps combatants of that fight, which need not be the table's own."""
    entries = {fold(stem(who.name)): as_beast(fight, who, stem(who.name)) for who in people}
    if not entries:
        raise Impossible("There is nobody in that to keep")
    notes = [working] if working else []
    if earlier := already_kept(table, fight, people):
        notes.append(f"replaces the earlier {listing(earlier)}")
    table.bestiary.change(fight.setup.game, {**entries})
    table.load_bestiary()
    names = [entry.name for entry in entries.values()]
    event = Event("answer", f"Kept in the bestiary: {listing(names)}", working="; ".join(notes))
    return Reply((event,), Results(Kept(names), Added([])))


def already_kept(table: TableState, fight: Fight, people: Iterable[Combatant]) -> list[str]:
    """The names of the entries that keeping them would replace."""
    kept = table.games[fight.setup.game].bestiary
    return [kept[key].name for key in dict.fromkeys(fold(stem(who.name)) for who in people) if key in kept]


def remove(call: Call, request: RemoveFromBestiary) -> Reply:
    call.table.bestiary.change(call.table.game.name, {fold(request.name): None})
    call.table.load_bestiary()
    return Reply.saying(f"{request.name} has left the bestiary")
