"""Attacking. The pages give no procedure, so this one is ours."""

from collections.abc import Sequence
from functools import partial

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Actors, Many
from tracker.core.commands.claims import claim
from tracker.core.commands.command import command
from tracker.core.commands.step import Step
from tracker.core.event import Claim
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.games.common.combat.attackers import attack_in_turn
from tracker.games.common.combat.attacks import Weapon, declare_attack
from tracker.games.common.combat.targets import Targets
from tracker.games.narateer.latest_roll import Attack, Casting, Defence, Roll
from tracker.games.narateer.margins import update_threat
from tracker.games.narateer.options import Attempt, Skill
from tracker.games.narateer.pools import prepare_pool, roll_pool
from tracker.games.narateer.sheet import set_threats, sheet_of, update_sheet
from tracker.games.narateer.threats import Threat, latest_from


@command(
    "Attack, as a Skill Check",
    "attack Mira Brigand +1",
    "attack Mira Brigand ranged range=30m",
    key="F",
    is_action=True,
    rights="own",
)
def attack(
    step: Step, who: Actors, target: Targets, *, skill: Skill | None = None, attempt: Attempt, weapon: Weapon
) -> None:
    """Melee unless `ranged`. It checks range, sight and the zone's traits first. `reach` marks a Reach
    weapon, and `bypass` goes round group defence. It then waits for the target to `defend`, until
    the attacker's next turn starts. Several attackers go in turn order. `close` moves each into reach first, and
    `run` or `sprint` does so at that pace."""
    each_attacks = partial(_attack, target=target, skill=skill, attempt=attempt, weapon=weapon)
    attack_in_turn(step, who, target, weapon, each_attacks)


def _attack(step: Step, who: Combatant, target: Many, skill: str | None, attempt: Attempt, weapon: Weapon) -> None:
    text, working = declare_attack(step, who, target, weapon)
    pool = prepare_pool(step, who, skill, attempt)
    pool.notes.insert(0, working)
    targets = tuple(each.id for each in target.members)
    roll = roll_pool(step, pool, Attack(targets), text)
    record_attack(step, who, targets, roll)


def record_attack(step: Step, attacker: Combatant, targets: Sequence[Id], roll: Roll) -> None:
    """Adds the attack to each target's sheet, for them to defend against."""
    step.remember(targets=tuple(targets), is_area=False)
    for key in targets:
        target = step.fight.combatants[key]
        threats = sheet_of(step.fight, target).threats
        earlier = latest_from(threats, attacker.id)
        number = earlier.number + 1 if earlier else 0
        threat = Threat(attacker.id, roll.dots, needs_no_defence=_is_harmless(attacker, target, roll), number=number)
        set_threats(step, target, [*threats, threat])
        claim(step, [Claim(key, attacker.id, missed=roll.success is False)])


def _is_harmless(attacker: Combatant, target: Combatant, roll: Roll) -> bool:
    return roll.success is False or (isinstance(roll.purpose, Casting) and not target.opposes(attacker))


def amend_attack(step: Step, attacker: Combatant, targets: Sequence[Id], roll: Roll) -> None:
    """After the attacker's reroll, gives each target the new dots, and a new margin if they have defended."""
    for target in [step.fight.combatants[key] for key in targets if key in step.fight.combatants]:
        sheet = sheet_of(step.fight, target)
        threat, defence = latest_from(sheet.threats, attacker.id), sheet.roll
        if threat is None:
            continue
        if defence and defence.purpose == Defence(*threat.key) and defence.dr == threat.dots:
            update_sheet(step, target, roll=replace(defence, dr=roll.dots))
        amended = replace(threat, dots=roll.dots, needs_no_defence=_is_harmless(attacker, target, roll))
        update_threat(step, target, threat, amended)
