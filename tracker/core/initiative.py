"""Who rolls initiative, who shares a roll, and who has yet to give theirs. `turns` puts them in order."""

from collections.abc import Iterable, Sequence

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.dice.notation import Notation, read_notation
from tracker.core.event import names_of
from tracker.core.fight import Fight
from tracker.core.game import Game
from tracker.core.state import Id
from tracker.core.structs import replace


def dice_of(fight: Fight, who: Combatant) -> str:
    return fight.sheets[who.id].init_dice


def unscored(fight: Fight) -> list[Combatant]:
    """Lists those who have a turn and no score, in turn order."""
    return [who for who in map(fight.combatants.__getitem__, fight.order) if who.init is None]


def missing_pcs(fight: Fight) -> list[Combatant]:
    """Lists the pcs who would be asked for a score. Only the first of a squad is, as that decides its place."""
    pcs = (who for who in unscored(fight) if who.side == "pc" and who.is_standing and not who.had_turn)
    return [who for who in pcs if fight.with_squad(who)[0].id == who.id]


def asked_for(fight: Fight) -> list[Combatant]:
    """Lists the pcs whose initiative the GM has asked for and not yet had."""
    return missing_pcs(fight) if fight.turns.asks_initiative else []


def unrolled_npcs(fight: Fight) -> list[Combatant]:
    """Lists all but the pcs who have dice and no score."""
    return [who for who in unscored(fight) if who.side != "pc" and dice_of(fight, who)]


def is_awaited(fight: Fight, game: Game) -> bool:
    """Whether anyone should roll or be asked before the fight starts. Nobody is, at a table that uses no scores."""
    if unrolled_npcs(fight):
        return True
    is_in_use = any(who.init is not None or dice_of(fight, who) for who in fight.roster())
    return bool(missing_pcs(fight)) and (is_in_use or game.needs_initiative)


def sharing_rolls(fight: Fight, people: Iterable[Combatant]) -> list[list[Combatant]]:
    """Parts people into those who share a roll: a squad, or copies that were added together and have the same dice."""
    parts: dict[tuple[Id, str], list[Combatant]] = {}
    for who in people:
        squad = fight.squad_of(who)
        key = (squad.id, "") if squad else (who.added_with or who.id, dice_of(fight, who))
        parts.setdefault(key, []).append(who)
    return list(parts.values())


def give_score(step: Step, people: Sequence[Combatant], score: int | float) -> None:
    step.put_all([replace(step.now(who), init=score) for who in people])


def roll(step: Step, people: Sequence[Combatant], dice: Notation, by: Combatant) -> None:
    """Makes one roll for them all, with the scores of `by`."""
    text = "Initiative for " + names_of(people) + f", {dice.text}"
    rolled = step.total(dice, str(text), by=by)
    give_score(step, people, rolled.value)
    # Players are not told of a closed foe's roll, whose faces and total together would give its bonus away.
    step.log(
        "roll",
        text,
        faces=rolled.marks,
        entered=rolled.entered,
        result=f"= {rolled.value}",
        working=rolled.working,
        if_closed="",
    )


def roll_own_dice(step: Step, people: Iterable[Combatant]) -> list[Combatant]:
    """Rolls the dice on their sheets, and returns those who got a score. A squad uses the first dice that it has."""
    fight, scored = step.fight, []
    for part in sharing_rolls(fight, people):
        if roller := next((who for who in part if dice_of(fight, who)), None):
            roll(step, part, read_notation(dice_of(fight, roller), step.game.dice), roller)
            scored += part
    return scored


def roll_for_round(step: Step) -> list[Combatant]:
    """Rolls as a round starts under `rule init round`. Scores that were given for round 1 stand."""
    fight = step.fight
    people = unscored(fight) if fight.turns.round == 1 else map(fight.combatants.__getitem__, fight.order)
    return roll_own_dice(step, [who for who in people if not all(mate.defeated for mate in fight.with_squad(who))])
