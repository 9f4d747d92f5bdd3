"""Attacking, defending, and the Wounds that are then offered. The pages give no procedure, so this one is ours."""

from collections.abc import Sequence

from tracker.core.commands.arguments import Many, Who
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Hint, Suggestion
from tracker.core.fight import Combatant, Fight, Id, Seat
from tracker.core.names import Several
from tracker.core.structs import replace
from tracker.core.words import count, listing, quote
from tracker.games.common.combat.attacks import Weapon, declare_attack
from tracker.games.narateer.checks import in_turn_order
from tracker.games.narateer.harm import margin_of, wounds_owed
from tracker.games.narateer.house_rules import ATTACK_MARGIN, UNPAID_FAILS
from tracker.games.narateer.latest_roll import Attack, Defence, Roll
from tracker.games.narateer.options import Attempt, Skill
from tracker.games.narateer.payment import surcharges
from tracker.games.narateer.pools import prepare_pool, roll_pool
from tracker.games.narateer.results import Margin
from tracker.games.narateer.sheet import Threat, sheet_of, update_sheet


@command(
    "Attack, as a Skill Check",
    "attack Mira Brigand +1",
    "attack Mira Brigand ranged range=30m",
    key="F",
    is_action=True,
    rights="own",
)
def attack(step: Step, who: Who, target: Many, *, skill: Skill | None = None, attempt: Attempt, weapon: Weapon) -> None:
    """Melee unless `ranged`. It checks range, sight and the zone's traits first. `reach` marks a Reach
    weapon, and `bypass` goes round group defence. The target may then `defend`."""
    text, working = declare_attack(step, who, target, weapon)
    pool = prepare_pool(step, who, skill, attempt)
    pool.notes.insert(0, working)
    targets = tuple(each.id for each in target.members)
    roll = roll_pool(step, pool, Attack(targets), text)
    record_attack(step, who, targets, roll)


def record_attack(step: Step, attacker: Combatant, targets: Sequence[Id], roll: Roll) -> None:
    """Puts the attack on each target's sheet, for them to defend against."""
    step.remember(targets=tuple(targets), is_area=False)
    for key in targets:
        target = step.fight.combatants[key]
        needs_no_defence = _is_harmless(attacker, target, roll)
        update_sheet(step, target, threat=Threat(attacker.id, roll.dots, needs_no_defence=needs_no_defence))


def _is_harmless(attacker: Combatant, target: Combatant, roll: Roll) -> bool:
    return roll.success is False or not target.opposes(attacker)


def amend_attack(step: Step, attacker: Combatant, targets: Sequence[Id], roll: Roll) -> None:
    """After the attacker's reroll, gives each target the new dots, and a new margin if they have defended."""
    for target in _still_present(step.fight, targets):
        sheet = sheet_of(step.fight, target)
        threat, defence = sheet.threat, sheet.roll
        if threat is None or threat.attacker != attacker.id:
            continue
        if defence and defence.purpose == Defence(attacker.id) and defence.dr == threat.dots:
            update_sheet(step, target, roll=replace(defence, dr=roll.dots))
        needs_no_defence = _is_harmless(attacker, target, roll)
        _update_threat(step, target, replace(threat, dots=roll.dots, needs_no_defence=needs_no_defence))


def amend_defence(step: Step, who: Combatant, defence: Defence, roll: Roll) -> None:
    """After the defender's reroll, works out the margin again."""
    threat = sheet_of(step.fight, who).threat
    if threat and threat.attacker == defence.attacker and threat.defence is not None:
        _update_threat(step, who, replace(threat, defence=roll.dots))


def _still_present(fight: Fight, keys: Sequence[Id]) -> list[Combatant]:
    return [fight.combatants[key] for key in keys if key in fight.combatants]


def _update_threat(step: Step, who: Combatant, threat: Threat) -> None:
    """Puts it on the sheet. If it has been defended, logs the margin and offers the Wounds that are still owed."""
    update_sheet(step, who, threat=threat)
    if threat.defence is None:
        return
    margin = margin_of(threat.dots, threat.defence)
    step.report(Margin(margin))
    outcome = f"{count(margin, 'Wound')} on offer" if margin > 0 else "no Wounds"
    working = ATTACK_MARGIN.marked(f"attack {threat.dots} - defence {threat.defence}")
    if threat.wounds:
        working += f"; {threat.wounds} already taken"
    step.log("attack", f"Margin {margin}: {outcome} for {who.name}", who, working=working)
    if owed := wounds_owed(margin, threat.wounds):
        step.offers.append(_wound_suggestion(who, owed))


def _wound_suggestion(who: Combatant, wounds: int) -> Suggestion:
    return Suggestion("wound", (who.name,), (str(wounds),))


def _undefended(fight: Fight) -> list[Combatant]:
    """Returns the latest attack's targets who have yet to defend."""
    targets = _still_present(fight, fight.latest.targets)
    return [who for who in targets if (threat := sheet_of(fight, who).threat) and threat.defence is None]


def _likely_defenders(fight: Fight, selected: Combatant | None) -> list[Combatant]:
    """The hotkey fills in all who have yet to defend, unless the selected combatant is one of them or nobody is."""
    waiting = _undefended(fight)
    if selected and (selected in waiting or not waiting):
        return [selected]
    return waiting


@command(
    "Answer the latest attack with a check",
    "defend Brigand",
    "defend Mira dodge +1",
    key="d",
    subject=_likely_defenders,
    rights="own",
)
def defend(step: Step, who: Many | None = None, skill: Skill | None = None, *, attempt: Attempt) -> None:
    """The margin is the attacker's dots less the defender's. The screen offers that many Wounds, ready to
    edit; none is applied by itself. With no name, the latest attack's target defends."""
    if who is None:
        waiting = _undefended(step.fight)
        who = Several(tuple(waiting), plural=len(waiting) > 1)
    if not who.members:
        raise Impossible("No attack is waiting for a defence. For any other roll, use check")
    step.require_own(*who.members)
    surcharge_of = surcharges(step.fight)
    for each in in_turn_order(step, who):
        threat = sheet_of(step.fight, each).threat
        if threat is None:
            raise Impossible(f"Nobody has attacked {each.name}. For any other roll: check {quote(each.name)}")
        dots = _roll_defence(step, each, threat, skill, attempt, surcharge_of[each.id], is_one_of_several=who.plural)
        _update_threat(step, each, replace(threat, defence=dots, wounds=0))


def _roll_defence(
    step: Step,
    who: Combatant,
    threat: Threat,
    skill: str | None,
    attempt: Attempt,
    surcharge: int,
    *,
    is_one_of_several: bool,
) -> int:
    """Returns the dots. One of several who cannot pay scores none, but a lone defender who cannot is refused."""
    try:
        pool = prepare_pool(step, who, skill, attempt, surcharge=surcharge)
    except Impossible as shortage:
        if is_one_of_several:
            _log_unpaid_defence(step, who, shortage)
            return 0
        if owed := wounds_owed(threat.dots, threat.wounds):
            offer = _wound_suggestion(who, owed)
            raise Impossible(f"{shortage}. {ATTACK_MARGIN.marked('Undefended')}: {offer.line}", offer=offer) from None
        raise
    if attempt.dr is None:
        pool.dr = threat.dots
    return roll_pool(step, pool, Defence(threat.attacker), f"{who.name} defends").dots


def _log_unpaid_defence(step: Step, who: Combatant, shortage: Impossible) -> None:
    step.log(
        "roll",
        f"{who.name} cannot pay:",
        who,
        result="no defence",
        success=False,
        working=f"{shortage}; " + UNPAID_FAILS.marked("one who cannot pay scores no dots"),
        if_closed=f"{who.name}:",
    )


def defence_hint(fight: Fight, player: Seat | None) -> Hint | None:
    """Suggests a defence while the latest attack is unanswered and no Wounds have been dealt for it."""
    waiting = _undefended(fight)
    threat = sheet_of(fight, waiting[0]).threat if waiting else None
    if not threat or threat.wounds or threat.needs_no_defence:
        return None
    names = listing(who.name for who in waiting)
    return Hint(defend.verb, f"for {names} to defend against {count(threat.dots, 'dot')}")
