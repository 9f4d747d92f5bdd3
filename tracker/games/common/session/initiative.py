"""The `init` verb, and asking for initiative before a fight starts."""

import re
from collections.abc import Sequence
from typing import Annotated

from tracker.core import initiative, turns
from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import SEVERAL
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Context
from tracker.core.commands.refusal import Forbidden, Impossible, Incomplete, Invalid
from tracker.core.commands.results import InitiativeAsked, Result
from tracker.core.commands.step import Step
from tracker.core.dice.notation import Notation, looks_like_dice
from tracker.core.event import names_of
from tracker.core.names import Several, find_several
from tracker.core.structs import replace
from tracker.core.words import listing, quote
from tracker.games.common.roster.initiative_dice import Initiative, dice_in, keep_dice, read_initiative


class InitiativeResult(Result, frozen=True):
    initiative: dict[str, int | float | None]
    """The new scores, by name."""


def _read_first_word(text: str, at: Context) -> Several | Notation | float:
    """WHO may be left out, so the only word may be the score. A name wins."""
    try:
        return find_several(text, at.fight)
    except Invalid:
        if "score" in at.words or not (looks_like_dice(text) or re.match(r"[-+−.0-9]", text)):
            raise
    return read_initiative(text, at)


WhoOrScore = Annotated[Several | Notation | float, replace(SEVERAL, read=_read_first_word)]


@command("Roll or give initiative", "init", "init Mira 14", "init Brigand 1d20+2", rights="player")
def init(step: Step, who: WhoOrScore | None = None, score: Initiative | None = None) -> None:
    """With no score, they roll the initiative dice on their sheets. With no WHO, it is for all who have no score.
    `+2` means 1d20+2, and dice stay on the sheet. Copies that were added together share one roll, and so does a
    squad. A player may give their own character's until it has had a turn."""
    if isinstance(who, Several):
        people = _named(step, who.members)
    else:
        score = score if who is None else who
        people = _meant(step, score)
    if not step.is_gm and (late := [each.name for each in people if each.had_turn and each.took_turn]):
        raise Forbidden(f"After a first turn, only the GM can change the initiative of {listing(late)}")
    if score is not None:
        _give(step, people, score)
    elif rolled := initiative.roll_own_dice(step, people):
        people = rolled
    elif people and (who is not None or not step.is_gm):
        name = people[0].name
        raise Incomplete(f"{name} has no initiative dice. Give a number or dice, as in: init {quote(name)} 14")
    else:
        raise Impossible("Nobody has initiative dice and no score. Name who rolls, or give a score: init WHO 14")
    turns.place_by_score(step, people)
    step.report(InitiativeResult({each.name: step.now(each).init for each in people}))


def _named(step: Step, named: Sequence[Combatant]) -> list[Combatant]:
    """Returns them in turn order, with the rest of their squads."""
    fight = step.fight
    step.require_own(*named)
    keys = {mate.id for who in named for mate in fight.with_squad(who) if step.is_own(mate)}
    people = [fight.combatants[key] for key in fight.order if key in keys]
    if not people:
        raise Impossible(f"{named[0].name} is an object and has no turn")
    return people


def _meant(step: Step, score: Notation | float | None) -> list[Combatant]:
    """Finds whom a line with no WHO is for."""
    fight = step.fight
    people = list(filter(step.is_own, initiative.unscored(fight)))
    if score is None:
        return people
    if not people and not step.is_gm:
        people = list(filter(step.is_own, map(fight.combatants.__getitem__, fight.order)))
    if not people or (len(people) > 1 and not dice_in(score)):
        example = quote(people[0].name) if people else "WHO"
        raise Incomplete(f"Say whose initiative it is, as in: init {example} 14")
    return people


def _give(step: Step, people: Sequence[Combatant], score: Notation | float) -> None:
    if dice := dice_in(score):
        for who in people:
            keep_dice(step, who, dice.text)
        initiative.roll_own_dice(step, people)
    elif isinstance(score, Notation) and score.has_scores:
        for part in initiative.sharing_rolls(step.fight, people):
            initiative.roll(step, part, score, part[0])
    else:
        number = step.total(score, "Initiative").value if isinstance(score, Notation) else score
        initiative.give_score(step, people, number)
        step.log("roster", "Initiative for " + names_of(people) + f": {number}")


def ask_for_initiative(step: Step) -> bool:
    """Rolls for all but the pcs, and asks the pcs who have no score. Returns whether anyone was asked."""
    fight = step.fight
    if fight.turns.round:
        raise Impossible("Initiative is asked for only before round 1. Use init")
    rollers = {mate.id for who in initiative.unrolled_npcs(fight) for mate in fight.with_squad(who)}
    people = [who for who in initiative.unscored(fight) if who.id in rollers]
    turns.place_by_score(step, initiative.roll_own_dice(step, people))
    missing = initiative.missing_pcs(step.fight)
    if missing:
        step.update(turns=replace(step.fight.turns, asks_initiative=True))
        step.log("say", "The GM asks for initiative (init) from " + names_of(missing))
        step.report(InitiativeAsked([who.name for who in missing]))
    return bool(missing)
