"""Attack, defend, and the Wounds that are then offered. The pages give no procedure: this is a house rule."""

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
from tracker.games.narateer.results import Margin
from tracker.games.narateer.rolling import Attempt, Skill, pay_for, roll_pool
from tracker.games.narateer.sheet import Parry, Roll, Strike, Threat, sheet_of, write


@command(
    "Attack, as a Skill Check",
    "attack Mira Brigand +1",
    "attack Mira Brigand ranged range=30m",
    key="F",
    is_action=True,
    rights="own",
)
def attack(step: Step, who: Who, target: Many, *, skill: Skill | None = None, how: Attempt, weapon: Weapon) -> None:
    """Melee unless `ranged`. It checks range, sight and the zone's traits first. `reach` marks a Reach
    weapon, and `bypass` goes round group defence. The target may then `defend`."""
    text, working = declare_attack(step, who, target, weapon)
    pool = pay_for(step, who, skill, how)
    pool.notes.insert(0, working)
    strike = Strike(tuple(each.id for each in target.members))
    roll = roll_pool(step, pool, how, strike, text)
    threaten(step, who, strike.targets, roll)


def threaten(step: Step, who: Combatant, targets: Sequence[Id], roll: Roll) -> None:
    step.remember(targets=tuple(targets), is_area=False)
    for target in targets:
        other = step.fight.combatants[target]
        write(step, other, threat=Threat(who.id, roll.dots, is_idle=roll.success is False or not other.opposes(who)))


def amend_threats(step: Step, who: Combatant, targets: Sequence[Id], roll: Roll) -> None:
    for target in filter(None, map(step.fight.combatants.get, targets)):
        sheet = sheet_of(step.fight, target)
        if sheet.threat and sheet.threat.attacker == who.id:
            if sheet.roll and sheet.roll.purpose == Parry(who.id) and sheet.roll.dr == sheet.threat.dots:
                write(step, target, roll=replace(sheet.roll, dr=roll.dots))
            _compare(step, target, replace(sheet.threat, dots=roll.dots, is_idle=roll.success is False))


def amend_defence(step: Step, who: Combatant, parry: Parry, roll: Roll) -> None:
    threat = sheet_of(step.fight, who).threat
    if threat and threat.attacker == parry.attacker and threat.defence is not None:
        _compare(step, who, replace(threat, defence=roll.dots))


def _compare(step: Step, who: Combatant, threat: Threat) -> None:
    write(step, who, threat=threat)
    if threat.defence is None:
        return
    margin = threat.dots - threat.defence
    step.report(Margin(margin))
    owed = max(margin, 0) - threat.wounds
    text = f"Margin {margin}: " + (
        f"{count(margin, 'Wound')} on offer for {who.name}" if margin > 0 else f"no Wounds for {who.name}"
    )
    taken = f"; {threat.wounds} already taken" if threat.wounds else ""
    step.log("attack", text, who, working=f"attack {threat.dots} - defence {threat.defence} (house rule){taken}")
    if owed > 0:
        step.offers.append(_wounds_for(who, owed))


def _wounds_for(who: Combatant, wounds: int) -> Suggestion:
    return Suggestion("wound", (who.name,), (str(wounds),))


def undefended(fight: Fight, selected: Combatant | None) -> list[Combatant]:
    """The latest attack's targets who have yet to defend; failing them, the selected combatant."""
    targets = filter(None, map(fight.combatants.get, fight.latest.targets))
    waiting = [who for who in targets if (threat := sheet_of(fight, who).threat) and threat.defence is None]
    if selected in waiting or not waiting:
        return [selected] if selected else []
    return waiting


@command(
    "Answer the latest attack with a check",
    "defend Brigand",
    "defend Mira dodge +1",
    key="d",
    subject=undefended,
    rights="own",
)
def defend(step: Step, who: Many | None = None, skill: Skill | None = None, *, how: Attempt) -> None:
    """The margin is the attacker's dots less the defender's. The screen offers that many Wounds, ready to
    edit; none is applied by itself. With no name, the latest attack's target defends."""
    if who is None:
        waiting = undefended(step.fight, None)
        who = Several(tuple(waiting), plural=len(waiting) > 1)
    if not who.members:
        raise Impossible("No attack is waiting for a defence. For any other roll, use check")
    step.require_own(*who.members)
    for each in in_turn_order(step, who):
        threat = sheet_of(step.fight, each).threat
        if threat is None:
            raise Impossible(f"Nobody has attacked {each.name}. For any other roll: check {quote(each.name)}")
        try:
            pool = pay_for(step, each, skill, how)
        except Impossible as short:
            if not who.plural:
                owed = max(threat.dots - threat.wounds, 0)
                if not owed:
                    raise
                offer = _wounds_for(each, owed)
                raise Impossible(f"{short}. Undefended: {offer.line}", offer=offer) from None
            step.log(
                "roll",
                f"{each.name} cannot pay:",
                each,
                result="no defence",
                success=False,
                working=str(short),
                if_closed=f"{each.name}:",
            )
            dots = 0
        else:
            dots = roll_pool(step, pool, how, Parry(threat.attacker), f"{each.name} defends", threat.dots).dots
        _compare(step, each, replace(threat, defence=dots, wounds=0))


def hint(fight: Fight, player: Seat | None) -> Hint | None:
    waiting = undefended(fight, None)
    threat = sheet_of(fight, waiting[0]).threat if waiting else None
    if not threat or threat.wounds or threat.is_idle:
        return None
    names = listing(who.name for who in waiting)
    return Hint(defend.verb, f"for {names} to defend against {count(threat.dots, 'dot')}")
