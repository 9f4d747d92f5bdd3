"""Answering an attack with a defence, and suggesting who should."""

from collections.abc import Sequence

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Many, Who
from tracker.core.commands.blows import Harm
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Hint
from tracker.core.fight import Fight, Seat
from tracker.core.house_rules import HARM
from tracker.core.names import Several
from tracker.core.structs import replace
from tracker.core.words import count, listing, quote
from tracker.games.narateer.called_dots import require_dots_for_all
from tracker.games.narateer.harm import wounds_owed
from tracker.games.narateer.house_rules import ATTACK_MARGIN, UNPAID_FAILS
from tracker.games.narateer.latest_roll import Defence, Roll
from tracker.games.narateer.margins import attackers_of, settle_threats, update_threat
from tracker.games.narateer.options import Attempt, Skill
from tracker.games.narateer.payment import surcharges
from tracker.games.narateer.pools import Pool, prepare_pool, roll_pool
from tracker.games.narateer.results import PendingWounds
from tracker.games.narateer.rolling import cost, with_surcharge
from tracker.games.narateer.sheet import changeable_body, sheet_of
from tracker.games.narateer.threats import Threat, next_to_answer
from tracker.games.narateer.waiting import attacked, known_threats, waiting_on


def _default_defenders(fight: Fight, people: list[Combatant], *, is_gm: bool) -> list[Combatant]:
    """Picks the latest attack's targets who can still defend, or else the first on whom an attack waits."""
    targets = set(fight.latest.targets)
    latest = [who for who in people if who.id in targets and next_to_answer(known_threats(fight, who, is_gm=is_gm))]
    return latest or [who for who in people if waiting_on(fight, who, is_gm=is_gm)][:1]


def _likely_defenders(fight: Fight, selected: Combatant | None) -> list[Combatant]:
    """The hotkey fills in the selected combatant if an attack waits on them or on nobody, and otherwise the default."""
    defenders = _default_defenders(fight, attacked(fight), is_gm=False)
    if selected and (selected in defenders or waiting_on(fight, selected) or not defenders):
        return [selected]
    return defenders


def _each_if_several(fight: Fight, defenders: Sequence[Combatant]) -> list[str]:
    return ["each"] if any(len(waiting_on(fight, who)) > 1 for who in defenders) else []


@command(
    "Answer an attack with a check",
    "defend Brigand",
    "defend Mira dodge +1",
    "defend Mira from=Brigand",
    "defend Mira each",
    key="d",
    subject=_likely_defenders,
    extra_words=_each_if_several,
    rights="own",
)
def defend(
    step: Step,
    who: Many | None = None,
    skill: Skill | None = None,
    *,
    from_: Who | None = None,
    each_: bool = False,
    attempt: Attempt,
) -> None:
    """Answers the latest attack that waits, or the one that `from` names. The margin is the attacker's dots less
    the defender's, and that many Wounds are offered, or under `rule harm apply` dealt. With no name, the latest
    attack's target defends. `each` answers every attack that waits, oldest first. Those that cannot be paid for go
    undefended, and all the Wounds come as one."""
    who = who or _unnamed_defenders(step, from_)
    if not who.members:
        raise Impossible("No attack is waiting for a defence. For any other roll, use check")
    step.require_own(*who.members)
    if each_:
        _defend_against_each(step, who, skill, from_, attempt)
        return
    surcharge_of, rolls = surcharges(step.fight), []
    defenders = step.fight.in_turn_order(who.members)
    for each, threat in [(each, _attack_to_answer(step, each, from_)) for each in defenders]:
        roll = _roll_defence(step, each, threat, skill, attempt, surcharge_of[each.id], is_one_of_several=who.plural)
        if roll:
            rolls.append((each, roll))
        update_threat(step, each, threat, replace(threat, defence=roll.dots if roll else 0))
    require_dots_for_all(step, rolls)


def _defend_against_each(
    step: Step, who: Several, skill: str | None, attacker: Combatant | None, attempt: Attempt
) -> None:
    surcharge_of, rolls = surcharges(step.fight), list[tuple[Combatant, Roll]]()
    attacks = [(each, _waiting_attacks(step, each, attacker)) for each in step.fight.in_turn_order(who.members)]
    for each, threats in attacks:
        rolls += [(each, roll) for roll in _answer_all(step, each, threats, skill, attempt, surcharge_of[each.id])]
    require_dots_for_all(step, rolls)
    if HARM.of(step.fight) == "apply" and not who.plural:
        step.report(PendingWounds(sheet_of(step.fight, who.members[0]).pending))


def _waiting_attacks(step: Step, who: Combatant, attacker: Combatant | None) -> list[Threat]:
    """Refuses if there is nothing to answer, or if the defender's dice cannot change yet."""
    waiting = [each for each in _attacks_on(step, who, attacker) if each.is_waiting]
    threats = waiting or [_attack_to_answer(step, who, attacker)]
    changeable_body(step.fight, who)
    return threats


def _answer_all(
    step: Step, who: Combatant, threats: Sequence[Threat], skill: str | None, attempt: Attempt, surcharge: int
) -> list[Roll]:
    """Rolls against each attack while the dice last, and logs one margin for all. No die is spent against no dots."""
    rolls, answered, unpaid = [], [], 0
    for threat in threats:
        dots = 0
        if threat.dots and _can_pay(step, who, attempt, surcharge):
            pool = prepare_pool(step, who, skill, attempt, surcharge=surcharge)
            rolls.append(_roll_against(step, pool, threat, attempt))
            dots = rolls[-1].dots
        elif threat.dots:
            unpaid += 1
        answered.append(replace(threat, defence=dots))
    if unpaid:
        text = f"{who.name} cannot pay to defend against {count(unpaid, 'attack')}"
        working = UNPAID_FAILS.marked("one who cannot pay scores no dots")
        if_closed = f"{who.name} does not defend against all of them"
        step.log("roll", text, who, *attackers_of(step, threats), working=working, if_closed=if_closed)
    settle_threats(step, who, answered)
    return rolls


def _can_pay(step: Step, who: Combatant, attempt: Attempt, surcharge: int) -> bool:
    return with_surcharge(cost(attempt.boost, attempt.extra), surcharge).ad <= sheet_of(step.fight, who).body.ad


def _unnamed_defenders(step: Step, attacker: Combatant | None) -> Several:
    people = [who for who in attacked(step.fight) if step.is_own(who)]
    if attacker:
        people = [who for who in people if next_to_answer(_attacks_on(step, who, attacker))]
    else:
        people = _default_defenders(step.fight, people, is_gm=step.is_gm)
    return Several(tuple(people), plural=len(people) > 1)


def _attacks_on(step: Step, who: Combatant, attacker: Combatant | None) -> list[Threat]:
    threats = known_threats(step.fight, who, is_gm=step.is_gm)
    return [each for each in threats if attacker is None or each.attacker == attacker.id]


def _attack_to_answer(step: Step, who: Combatant, attacker: Combatant | None) -> Threat:
    threats = _attacks_on(step, who, attacker)
    if threat := next_to_answer(threats):
        return threat
    if threats:
        reason = f"{who.name} has already answered every attack" + (f" from {attacker.name}" if attacker else "")
    elif attacker:
        reason = f"No attack from {attacker.name} waits for {who.name}"
    else:
        reason = f"Nobody has attacked {who.name}, or the attack has lapsed"
    raise Impossible(f"{reason}. For any other roll: check {quote(who.name)}")


def _roll_defence(
    step: Step,
    who: Combatant,
    threat: Threat,
    skill: str | None,
    attempt: Attempt,
    surcharge: int,
    *,
    is_one_of_several: bool,
) -> Roll | None:
    """One of several who cannot pay makes no roll, but a lone defender who cannot is refused."""
    try:
        pool = prepare_pool(step, who, skill, attempt, surcharge=surcharge)
    except Impossible as shortage:
        if is_one_of_several:
            _log_unpaid_defence(step, who, shortage)
            return None
        # Someone who has yet to choose for earlier Wounds may well be able to defend afterwards.
        if not sheet_of(step.fight, who).pending and (owed := wounds_owed(threat.dots, threat.wounds)):
            offer = Harm(who, owed).suggestion
            raise Impossible(f"{shortage}. {ATTACK_MARGIN.marked('Undefended')}: {offer.line}", offer=offer) from None
        raise
    return _roll_against(step, pool, threat, attempt)


def _roll_against(step: Step, pool: Pool, threat: Threat, attempt: Attempt) -> Roll:
    who = pool.who
    if attempt.dr is None:
        pool.dr = threat.dots
    attacker = step.fight.combatants.get(threat.attacker)
    if attacker and len(known_threats(step.fight, who)) > 1:
        pool.notes.insert(0, f"against {attacker.name}")
    return roll_pool(step, pool, Defence(*threat.key), f"{who.name} defends")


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


def amend_defence(step: Step, who: Combatant, defence: Defence, roll: Roll) -> None:
    """After the defender's reroll, works out the margin again."""
    for threat in sheet_of(step.fight, who).threats:
        if Defence(*threat.key) == defence and threat.defence is not None:
            update_threat(step, who, threat, replace(threat, defence=roll.dots))


def defence_hint(fight: Fight, player: Seat | None) -> Hint | None:
    """Suggests a defence while any attack waits for one. A player hears only of those on their own characters."""
    is_gm = player is None
    people = [who for who in attacked(fight) if player is None or who.id in player.plays]
    waiting = {who.id: threats for who in people if (threats := waiting_on(fight, who, is_gm=is_gm))}
    defenders = _default_defenders(fight, [who for who in people if who.id in waiting], is_gm=is_gm)
    if not defenders:
        return None
    dots = waiting[defenders[0].id][-1].dots
    purpose = f"for {listing(who.name for who in defenders)} to defend against {count(dots, 'dot')}"
    if others := sum(map(len, waiting.values())) - len(defenders):
        purpose += f" ({count(others, 'more attack waits', 'more attacks wait')})"
    return Hint(defend.verb, purpose)
