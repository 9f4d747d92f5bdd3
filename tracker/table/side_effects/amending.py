"""`amend` and `rekeep`. An entry is changed by running an ordinary verb on it, in a fight that is thrown away."""

from tracker.core.bestiary import BestiaryEntry
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.side_effects import AmendInBestiary, RestoreBestiary
from tracker.core.commands.step import Step
from tracker.core.dice.rolls import Dice
from tracker.core.event import Event
from tracker.core.fight import Fight, Setup
from tracker.core.game import Games
from tracker.core.spelling import fold
from tracker.core.structs import replace
from tracker.core.words import listing
from tracker.language.scripting import bestiary_entry
from tracker.table.decide import decide
from tracker.table.reply import Reply
from tracker.table.state import Call, TableState

ONLY_IN_A_FIGHT = ("init", "at", "up", "temp")
"""The options of `set` that an entry does not hold."""


def amend(call: Call, request: AmendInBestiary) -> Reply:
    table = call.table
    # Another tracker may have changed the bestiary since this one read it.
    table.load_bestiary()
    entry = _amended(table, request)
    if entry == table.game.bestiary[fold(request.name)]:
        return Reply.saying(f"{entry.name} is already like that")
    changes: dict[str, BestiaryEntry | None] = {fold(request.name): None}
    backup = table.bestiary.change(table.game.name, changes | {fold(entry.name): entry})
    table.load_bestiary()
    working = f"the earlier bestiary is kept as {backup.name}" if backup else ""
    return Reply((Event("answer", f"{entry.name} is changed in the bestiary", working=working),))


def preview_amend(call: Call, request: AmendInBestiary) -> Reply:
    _amended(call.table, request)
    return call.decision.preview()


def _amended(table: TableState, request: AmendInBestiary) -> BestiaryEntry:
    entry = table.game.bestiary.get(fold(request.name))
    if entry is None:
        raise Impossible(f"{request.name} is no longer in the bestiary")
    setup = replace(table.fight.setup, mode="story", rules={})
    before = _alone(entry, setup, table.games)
    step = _run(f"{request.verb} added {request.words}", before, table.games)
    if foreign := [key for key in ONLY_IN_A_FIGHT if request.verb == "set" and key in step.words]:
        advice = " To keep dice for initiative, use init-dice=" if "init" in foreign else ""
        raise Invalid(f"The bestiary does not keep {listing(foreign)}.{advice}".rstrip("."))
    old, new = _only_entry(before), _only_entry(step.fight)
    # The stats that the verb left alone stay as they were written.
    stats = {key: text for key, text in entry.stats.items() if key in new.stats or key not in old.stats}
    stats |= {key: text for key, text in new.stats.items() if text != old.stats.get(key)}
    if request.verb == "set" and (hit_points := step.words.get("hp")):
        if hit_points.startswith(("+", "-")):
            raise Invalid("An entry is kept unhurt, so give all of its hit points, as in hp=12 or hp=2d6+2")
        stats["hp"] = hit_points.rpartition("/")[2]
    name = new.name if request.verb == "rename" else entry.name
    if fold(name) != fold(entry.name) and fold(name) in table.game.bestiary:
        raise Invalid(f"The bestiary already has {name}. Choose another name")
    amended = BestiaryEntry(name, stats, new.actions, new.counters)
    # An entry that could not be added would be of no use.
    _alone(amended, setup, table.games)
    return amended


def _alone(entry: BestiaryEntry, setup: Setup, games: Games) -> Fight:
    """Returns a fight that holds only this entry."""
    step = Step(Fight(setup), games, Dice(_any_face))
    step.is_from_bestiary = True
    step.perform(step.game.commands["add"], {**entry.stats, "name": entry.name})
    (key,) = step.fight.combatants
    step.update(actions={key: entry.actions}, sheets={key: replace(step.fight.sheets[key], counters=entry.counters)})
    step.finish()
    return step.fight


def _run(line: str, fight: Fight, games: Games) -> Step:
    decision = decide(line, fight, games, _any_face)
    if decision.refusal:
        raise decision.refusal
    return decision.step


def _any_face(sides: int) -> int:
    """An entry keeps its dice and not what they rolled. The highest face leaves nobody without hit points."""
    return sides - 1


def _only_entry(fight: Fight) -> BestiaryEntry:
    (who,) = fight.combatants.values()
    return bestiary_entry(fight, who, who.name)


def restore(call: Call, request: RestoreBestiary) -> Reply:
    table = call.table
    reply = preview_restore(call, request)
    table.bestiary.take_back(table.game.name)
    table.load_bestiary()
    return reply


def preview_restore(call: Call, request: RestoreBestiary) -> Reply:
    table = call.table
    earlier = table.bestiary.before_latest_change(table.game.name)
    if not earlier:
        raise Impossible(
            "The bestiary has no change to take back since this fight was opened. "
            "Its earlier versions are beside bestiary.json in the data folder"
        )
    present = table.game.bestiary
    back = [entry.name for entry in earlier.values() if entry]
    gone = [present[key].name for key, entry in earlier.items() if entry is None and key in present]
    lists = {"Back in the bestiary as before": back, "Out of the bestiary again": gone}
    lines = [f"{label}: {listing(names)}" for label, names in lists.items() if names]
    return Reply.saying(*(lines or ["The bestiary is already as it was"]))
