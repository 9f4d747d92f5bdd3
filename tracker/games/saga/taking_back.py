"""Undoing what an attack did, so that Luck can roll it again."""

from tracker.core.combatant import Combatant
from tracker.core.commands.blows import Harm
from tracker.core.commands.step import Step
from tracker.core.effects import end_effect
from tracker.core.event import Figures
from tracker.core.fight import Fight
from tracker.games.common.combat import hit_points
from tracker.games.saga.body import FATIGUE, hurt
from tracker.games.saga.latest_test import Injuries, LatestAttack
from tracker.games.saga.sheet import set_wounds, sheet_of


def injuries_of(fight: Fight, who: Combatant, harms: tuple[Harm, ...] = ()) -> Injuries:
    """Gives their injuries as they are, or as they will be after those harms."""
    sheet = sheet_of(fight, who)
    wounds, hp = sheet.wounds, fight.combatants[who.id].hp
    for harm in harms:
        if hp:
            hp = hit_points.after_damage(hp, harm.amount)
        elif sheet.is_full:
            is_fatigue = "fatigue" in harm.options or harm.options.get("type") == FATIGUE
            wounds = hurt(wounds, harm.amount, sheet.health, is_fatigue=is_fatigue, is_grave="grave" in harm.options)
    return Injuries(wounds, hp)


def can_take_back(fight: Fight, target: Combatant, attack: LatestAttack) -> bool:
    """Whether the attack's harm is all that has happened to the target since, if anything has."""
    return attack.before is None or injuries_of(fight, target) in (attack.before, attack.after)


def take_back(step: Step, target: Combatant, attack: LatestAttack) -> None:
    """Undoes the attack's Stunned, and its harm if that was dealt and nothing else has been."""
    if stunned := step.fight.effects.get(attack.stunned or 0):
        end_effect(step, stunned)
    if attack.before is None or not can_take_back(step.fight, target, attack):
        return
    if injuries_of(step.fight, target) == attack.before:
        step.log("wound", f"The harm that was offered for {target.name} no longer stands", target, if_closed="")
        return
    now, before = injuries_of(step.fight, target), attack.before
    spared = before.hp.now - now.hp.now if before.hp and now.hp else now.wounds.total - before.wounds.total
    set_wounds(step, target, attack.before.wounds)
    step.change(target, hp=attack.before.hp)
    step.log(
        "wound",
        f"The harm to {target.name} is taken back",
        target,
        working=hit_points.still_out(target),
        figures=Figures(wounds=-spared),
    )
