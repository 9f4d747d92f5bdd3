"""Whose turn it is. Each combatant remembers the last round that they acted in, so the order can change
at any moment without giving a turn or taking one away. The members of a squad who have yet to act take one
turn together."""

from collections.abc import Container, Iterable, Sequence
from itertools import takewhile
from typing import Unpack

from tracker.core import effects, initiative, reminders, squads
from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.step import Step
from tracker.core.copies import reveal
from tracker.core.counters import refill_at_turn_start
from tracker.core.event import EventDetails, Figures, names_of
from tracker.core.fight import Fight, Squad
from tracker.core.house_rules import FOG_OF_WAR, INIT, ORDER, TIES
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.words import possessive, quote


def _own_rank(step: Step, who: Combatant) -> tuple[int, bool, float, bool]:
    fight, score = step.fight, who.init or 0
    loses_ties = TIES.written(fight) == ("party" if who.side == "foe" else "foes")
    return step.game.rank(fight, who), who.init is None, score if ORDER.written(fight) == "low" else -score, loses_ties


def rank(step: Step, who: Combatant) -> tuple[int, bool, float, bool, int]:
    """A sort key for the turn order: the game's own rank, then initiative, then the rule for ties, then first added.

    Every member of a squad has the rank of its first.
    """
    if squad := step.fight.squad_of(who):
        who = step.fight.combatants[squad.members[0]]
    return *_own_rank(step, who), who.id


def slot_in(step: Step, who: Combatant) -> None:
    """Puts them, with any squad, after the last who outranks them. Any reordering by the GM is left as it is."""
    fight = step.fight
    moved = dict.fromkeys(each.id for each in fight.with_squad(who))
    order = [other for other in fight.order if other not in moved]
    at, own = len(order), rank(step, who)
    while at and rank(step, fight.combatants[order[at - 1]]) > own:
        at -= 1
    step.update(order=(*order[:at], *moved, *order[at:]))


def place_by_score(step: Step, people: Iterable[Combatant]) -> None:
    """Moves them, with their squads, to where their initiative puts them. The rest keep their order."""
    fight = step.fight
    firsts = {(fight.squad_of(who) or who).id: step.now(who) for who in people}.values()
    # They all come out first, so that none is placed by another who is still out of place.
    lifted = {mate.id for who in firsts for mate in fight.with_squad(who)}
    step.update(order=tuple(key for key in fight.order if key not in lifted))
    for who in sorted(firsts, key=lambda who: rank(step, who)):
        slot_in(step, who)


def sort(step: Step) -> None:
    """Puts everyone in order afresh, undoing any reordering by the GM."""
    fight = step.fight
    step.update(order=tuple(sorted(fight.order, key=lambda key: rank(step, fight.combatants[key]))))


def part_from_squad(step: Step, squad: Squad, leaving: Sequence[Combatant]) -> None:
    """Those who leave stand just after the squad, unless their own initiative gives them another place."""
    order, keys = step.fight.order, dict.fromkeys(who.id for who in leaving)
    place = _own_rank(step, step.fight.combatants[squad.members[0]])
    at, staying = order.index(squad.members[0]), [key for key in squad.members if key not in keys]
    step.update(order=(*order[:at], *staying, *keys, *order[at + len(squad.members) :]))
    squads.remove_members(step, keys)
    misplaced = [who for who in (*leaving, *_people(step.fight, staying[:1])) if _own_rank(step, who) != place]
    place_by_score(step, misplaced)


def _people(fight: Fight, keys: Sequence[Id]) -> list[Combatant]:
    return [fight.combatants[key] for key in keys]


def arrive(step: Step, who: Combatant) -> None:
    """Puts a newcomer in the order. One who lands above the active combatant first acts next round."""
    slot_in(step, who)
    order, turns = step.fight.order, step.fight.turns
    if turns.active and order.index(who.id) < order.index(turns.active):
        step.change(who, had_turn=turns.round)


def up_next(fight: Fight) -> Combatant | None:
    able = [who for who in map(fight.combatants.__getitem__, fight.order) if not who.defeated]
    waiting = (who for who in able if who.had_turn < fight.turns.round)
    if fight.turns.ended or not able:
        return None
    return next(waiting, able[0])


def start(step: Step) -> None:
    if step.fight.turns.running:
        raise Impossible("The fight has started. Use next, or end it first")
    everyone = step.fight.combatants.values()
    step.put_all(
        [replace(who, had_turn=0, melee_received=None, melee_received_unseen=None, melee_made=None) for who in everyone]
    )
    step.update(turns=replace(step.fight.turns, round=0, seen_round=0, ended=False))
    advance(step)


def advance(step: Step) -> None:
    """Ends the present turn, if there is one, and starts the next."""
    if not up_next(step.fight):
        why = "Everyone is defeated. Use revive, add or end" if step.fight.order else "Use add first"
        raise Impossible(f"Nobody can take a turn. {why}")
    step.hooks.before_turn_passes(step)
    _end_turn(step)
    while not (people := _next_this_round(step)):
        _new_round(step)
    people = [reveal(step, who) if who.secret and who.ambush else who for who in people]
    _take_turn(step, people, "'s turn", "turn")
    _start_turn(step, people)


def _log_turn(
    step: Step, people: Sequence[Combatant], of_one: str, of_squad: str, **details: Unpack[EventDetails]
) -> None:
    """Logs a line about a turn. `of_one` follows a combatant's name, and `of_squad` follows "Goblins'".

    A player who knows of only one member hears what they would of someone who is alone. A squad's members are
    named only if some sit the turn out, or if the players may not all see the same ones.
    """
    if step.is_silent:
        return
    fight = step.fight
    standing = [who for who in people if not who.defeated] or people
    played = {key for seat in fight.seats.values() for key in seat.plays}
    is_unheard = all(fight.is_hidden(who) and who.id not in played for who in standing)
    squad = fight.squad_of(standing[0])
    if not (squad and (is_unheard or fight.is_known(squad))):
        step.log("turn", names_of(standing) + of_one, **details)
        return
    owner = possessive(squad.name)
    seen = [who for who in standing if not fight.is_hidden(who)]
    hidden = [who for who in standing if fight.is_hidden(who)]
    keys = {who.id for who in standing}
    sits_out = any(not (who.id in keys or who.defeated or fight.is_hidden(who)) for who in fight.members_of(squad))
    players_differ = FOG_OF_WAR.of(fight) == "own" or any(who.id in played for who in hidden)
    if sits_out or players_differ:
        step.log("turn", f"{owner} {of_squad}: " + names_of(standing, if_alone=of_one), **details)
    elif seen and hidden:
        # The hidden take part in the event too. Players, who see none of them, hear the same words as the GM.
        step.log("turn", names_of(hidden, if_nobody=owner) + f" {of_squad}", *seen, **details)
        step.amend(text=f"{owner} {of_squad}")
    else:
        step.log("turn", f"{owner} {of_squad}", *standing, **details)


def _start_turn(step: Step, people: Sequence[Combatant]) -> None:
    """Does all that happens once in a turn, and so not again when a delayed turn resumes."""
    step.put_all([replace(step.now(who), had_turn=step.fight.turns.round, moved=None) for who in people])
    times_effects = effects.count_turn(step, *people)
    if times_effects:
        effects.expire(step, people, "start")
    for who in people:
        step.hooks.start_turn(step, who)
    if times_effects:
        effects.expire(step, people, step.game.upkeep.lower())
    for who in people:
        refill_at_turn_start(step, who)
    reminders.begin_turn(step, [step.now(who) for who in people])


def _share_turn(step: Step, people: Sequence[Combatant]) -> Combatant:
    """Makes the turn theirs. The active one, who is returned, is standing and in plain sight if any of them is."""
    fight = step.fight
    active = min(people, key=lambda who: (who.defeated, fight.is_hidden(who), who.id != fight.turns.active))
    sharing = tuple(who.id for who in people) if len(people) > 1 else ()
    step.update(turns=replace(fight.turns, active=active.id, sharing=sharing))
    return active


def follow_defeats(step: Step) -> None:
    """If the active member of a squad has been defeated, another who shares the turn becomes the active one."""
    if step.fight.turns.sharing:
        _share_turn(step, _people(step.fight, step.fight.turns.sharing))


def _take_turn(step: Step, people: Sequence[Combatant], of_one: str, of_squad: str) -> None:
    _share_turn(step, people)
    turns = replace(step.fight.turns, serial=step.fight.turns.serial + 1)
    is_seen = not all(map(step.fight.is_hidden, people))
    step.update(turns=replace(turns, seen_round=turns.round) if is_seen else turns)
    step.remember(targets=())
    step.put_all([replace(step.now(who), took_turn=turns.serial) for who in people])
    _log_turn(step, people, of_one, of_squad, figures=Figures(turns=1))
    for declared in step.fight.declared.values():
        if declared.by is not None and declared.by in turns.takers:
            by = step.fight.combatants[declared.by]
            step.log("reaction", f"{declared.name} is still declared: resolve {quote(declared.name)}", by)


def _end_turn(step: Step) -> None:
    if takers := step.fight.turns.takers:
        effects.expire(step, _people(step.fight, takers), "end")
        step.update(turns=replace(step.fight.turns, active=None, sharing=()))


def _next_this_round(step: Step) -> list[Combatant]:
    """Finds whose turn is next in this round. The defeated before them, or in their squad, are passed over."""
    fight = step.fight
    waiting = [who for who in map(fight.combatants.__getitem__, fight.order) if who.had_turn < fight.turns.round]
    skipped = list(takewhile(lambda who: who.defeated, waiting))
    rest = waiting[len(skipped) :]
    squad = fight.squad_of(rest[0]) if rest else None
    due = [who for who in rest if fight.squad_of(who) is squad] if squad else rest[:1]
    skipped += [who for who in due if who.defeated]
    step.put_all([replace(who, had_turn=fight.turns.round) for who in skipped])
    effects.pass_over(step, skipped)
    return [who for who in due if not who.defeated]


def _delayed_with(fight: Fight, who: Combatant) -> list[Combatant]:
    delayed = set(fight.turns.delayed)
    return [each for each in fight.with_squad(who) if each.id in delayed]


def _stop_delaying(step: Step, people: Sequence[Combatant]) -> None:
    turns, keys = step.fight.turns, {who.id for who in people}
    step.update(turns=replace(turns, delayed=tuple(key for key in turns.delayed if key not in keys)))


def _lapse_delays(step: Step) -> None:
    while delayed := step.fight.turns.delayed:
        people = _delayed_with(step.fight, step.fight.combatants[delayed[0]])
        _log_turn(step, people, "'s delayed turn lapses", "delayed turn lapses")
        effects.expire(step, people, "end")
        _stop_delaying(step, people)


def _new_round(step: Step) -> None:
    if step.fight.turns.round:
        _lapse_delays(step)
        effects.end_round(step)
        step.update(turns=replace(step.fight.turns, asks_initiative=False))
    step.update(turns=replace(step.fight.turns, round=step.fight.turns.round + 1))
    step.log("round", f"Round {step.fight.turns.round}")
    if INIT.of(step.fight) == "round":
        place_by_score(step, initiative.roll_for_round(step))
    step.hooks.start_round(step)


def note_attack(step: Step, who: Combatant) -> None:
    turns = step.fight.turns
    if who.id in turns.takers and step.now(who).attacked != turns.serial:
        step.change(who, attacked=turns.serial)


def delay(step: Step) -> None:
    fight, turns = step.fight, step.fight.turns
    if not turns.takers:
        raise Impossible("Nobody has the turn, so nobody can delay. Use start")
    working = "act resumes the turn, until the round ends"
    _log_turn(step, _people(fight, turns.takers), " delays", "turn is delayed", working=working)
    step.update(turns=replace(turns, active=None, sharing=(), delayed=(*turns.delayed, *turns.takers)))
    advance(step)


def resume(step: Step, who: Combatant) -> None:
    """Resumes their delayed turn, along with those of their squad."""
    if who.id not in step.fight.turns.delayed:
        raise Impossible(f"{who.name} has no delayed turn. Anyone may act out of turn, or be moved with order")
    if who.defeated:
        raise Impossible(f"{who.name} is defeated. Use revive first")
    step.hooks.before_turn_passes(step)
    _end_turn(step)
    people = _delayed_with(step.fight, who)
    _stop_delaying(step, people)
    _take_turn(step, people, " takes the delayed turn", "delayed turn")
    for each in people:
        if each.moved and each.moved[0] == each.took_turn:
            step.change(each, moved=(step.fight.turns.serial, each.moved[1]))


def leave(step: Step, leaving: Container[Id]) -> None:
    """Takes combatants out of the order and their squads. If that ends the turn, the caller starts the next."""
    takers = _people(step.fight, step.fight.turns.takers)
    going, staying = [who for who in takers if who.id in leaving], [who for who in takers if who.id not in leaving]
    if step.fight.turns.active in leaving and all(who.defeated for who in staying):
        _end_turn(step)
    elif going:
        effects.hand_over(step, going, _share_turn(step, staying))
    squads.remove_members(step, leaving)
    turns = step.fight.turns
    step.update(
        turns=replace(turns, delayed=tuple(key for key in turns.delayed if key not in leaving)),
        order=tuple(key for key in step.fight.order if key not in leaving),
    )


def end(step: Step) -> None:
    turns = step.fight.turns
    if not turns.running:
        raise Impossible("No fight is running. Use start")
    step.hooks.before_turn_passes(step)
    _end_turn(step)
    _lapse_delays(step)
    step.update(turns=replace(step.fight.turns, ended=True, asks_initiative=False, serial=turns.serial + 1))
    step.log("round", f"The fight ends in round {turns.round}")
