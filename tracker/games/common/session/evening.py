"""Going on to the next fight of the evening, in the same save."""

from typing import Annotated

from tracker.core import effects, limits, turns
from tracker.core.combatant import Combatant
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Kind
from tracker.core.commands.results import Result
from tracker.core.commands.side_effects import SetUpFight
from tracker.core.commands.step import Step
from tracker.core.copies import number_afresh
from tracker.core.event import Event
from tracker.core.fight import Fight, Latest, Turns
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.words import clauses, listing
from tracker.games.common.roster.combatants import remove_combatants

Title = Annotated[str, Kind("TITLE", lambda text, _: text.strip(), takes_words=True)]
File = Annotated[str, Kind("FILE", lambda text, _: text, refers_to="file")]


class FightNumber(Result, frozen=True):
    fight: int


@command("Go on to the next fight", "fight", "fight The crypt", "fight stay", "fight from=crypt.fight")
def fight(step: Step, title: Title = "", *, from_: File = "", stay: bool = False, ask: bool = False) -> None:
    """The party keeps its harm, actions, counters and untimed effects, and the seats and house rules stay. Spent dice
    and AP come back, and initiative is cleared. The foes and the map go, unless `stay`, which drops only the
    defeated foes. `from` sets the fight up from a script, roster, map or save. With `ask`, a `start` in that file asks
    for initiative first, as it always does on the screen. Nobody is disconnected, and undo takes it all back."""
    if from_:
        step.require_host("read a file")
        step.side_effect = SetUpFight(from_, asks_initiative=ask)
    limits.at_most(len(title), 2 * limits.NAME, "characters in a title")
    old = step.fight
    leaving = [who for who in old.roster() if not _goes_on(who, stay=stay)]
    gone = {who.id for who in leaving}
    # With no turn under way, taking someone out cannot end one.
    step.update(turns=Turns(serial=old.turns.serial + 1))
    for who in old.roster():
        if who.id not in gone:
            step.hooks.settle_choice(step, who)
    remove_combatants(step, leaving)
    effects.end_effects(step, [each for each in step.fight.effects.values() if each.timing], together=True)
    if stay:
        _keep_areas(step, gone)
    else:
        step.fight = _without_map(step.fight)
    _start_afresh(step, stay=stay)
    titles = tuple(filter(None, [*old.setup.earlier_titles, old.setup.title]))
    step.update(
        setup=replace(step.fight.setup, title=title, earlier_fights=old.setup.earlier_fights + 1, earlier_titles=titles)
    )
    opening = Event("fight", step.fight.setup.heading, working=_changes(old, step.fight, leaving))
    step.events = [opening, *(event for event in step.events if gone.isdisjoint(event.about))]
    step.report(FightNumber(step.fight.setup.number))


def _goes_on(who: Combatant, *, stay: bool) -> bool:
    if stay:
        return not (who.side == "foe" and who.defeated)
    return who.is_in_party and who.kind is None


def _keep_areas(step: Step, gone: set[Id]) -> None:
    """Declared areas stay with the map, except those of anyone who has left."""
    declared = {
        key: replace(
            area,
            occupants=tuple((who, place) for who, place in area.occupants if who not in gone),
            spared=tuple(who for who in area.spared if who not in gone),
        )
        for key, area in step.fight.declared.items()
        if area.by not in gone
    }
    step.update(declared=declared)


def _without_map(old: Fight) -> Fight:
    """Lists what is kept, so that a part of the map that is added to `Fight` later goes too."""
    return Fight(
        setup=replace(old.setup, mode="story"),
        turns=old.turns,
        order=old.order,
        counters=old.counters,
        combatants={
            key: replace(who, whereabouts="", zone=None, feature=None, cell=None, up=0)
            for key, who in old.combatants.items()
        },
        sheets=old.sheets,
        actions=old.actions,
        effects={key: effect for key, effect in old.effects.items() if effect.zone is None},
        squads=old.squads,
        seats=old.seats,
    )


def _start_afresh(step: Step, *, stay: bool) -> None:
    """Clears what belonged to the last fight's turns. Only those who stay on the map can still be engaged."""
    old = step.fight
    parted = set(range(old.counters.last_id + 1)).difference(old.combatants if stay else ())
    step.put_all([_before_any_turn(who) for who in old.combatants.values()])
    step.put_all([replace(seat, latest=Latest()) for seat in old.seats.values()])
    step.update(
        latest=Latest(), sheets={key: sheet.without(parted).for_next_fight() for key, sheet in old.sheets.items()}
    )
    step.update(order=tuple(sorted(old.order, key=lambda key: turns.rank(step, step.fight.combatants[key]))))
    number_afresh(step)


def _before_any_turn(who: Combatant) -> Combatant:
    return replace(
        who,
        init=None,
        had_turn=0,
        took_turn=0,
        melee_received=None,
        melee_received_unseen=None,
        melee_made=None,
        moved=None,
        attacked=0,
    )


def _changes(old: Fight, new: Fight, leaving: list[Combatant]) -> str:
    """Tells the GM who and what is gone. Players are not sent an event's working."""
    idle = [seat.name for seat in new.seats.values() if old.seats[seat.id].plays and not seat.plays]
    gone = [who.name for who in leaving]
    if (old.zones or old.grid) and not (new.zones or new.grid):
        gone.insert(0, "the map")
    return clauses(
        f"going on: {listing(who.name for who in new.roster()) or 'nobody'}",
        f"left behind: {listing(gone)}" if gone else "",
        f"now playing nobody: {listing(idle)}" if idle else "",
    )
