"""What follows from an attack's margin: Wounds that are offered or dealt, and after a reroll taken back."""

from collections.abc import Sequence

from tracker.core.combatant import Combatant
from tracker.core.commands.blows import Harm
from tracker.core.commands.claims import claim
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.event import Claim, Figures
from tracker.core.house_rules import HARM
from tracker.core.structs import replace
from tracker.core.words import count
from tracker.games.common.combat.harm import inflict
from tracker.games.narateer.harm import land_or_wait, margin_of
from tracker.games.narateer.house_rules import ATTACK_MARGIN
from tracker.games.narateer.results import Margin, PendingWounds
from tracker.games.narateer.sheet import set_body, set_threats, sheet_of, update_sheet
from tracker.games.narateer.threats import Threat, with_threat
from tracker.games.narateer.wound_wording import log_pending


def update_threat(step: Step, who: Combatant, old: Threat, new: Threat) -> None:
    """Puts the changed attack on the sheet. If it has a defence, logs the margin and settles the Wounds."""
    _store(step, who, new)
    if new.defence is None:
        return
    is_applied = HARM.of(step.fight) == "apply" and not new.needs_no_defence
    _log_margin(step, who, new, margin_of(new.dots, new.defence), is_applied=is_applied)
    sheet = sheet_of(step.fight, who)
    if is_applied and new.owed and not new.wounds and not sheet.pending:
        _store(step, who, replace(new, body_before=sheet.body))
    claim(step, [_claim_of(who, new)])
    inflict(step, [Harm(who, new.owed)], is_certain=is_applied)
    if HARM.of(step.fight) == "apply":
        if (surplus := min(old.worth, new.wounds) - new.worth) > 0:
            _take_back(step, who, new, surplus)
        if step.knows(who):
            step.report(PendingWounds(sheet_of(step.fight, who).pending))


def settle_threats(step: Step, who: Combatant, threats: Sequence[Threat]) -> None:
    """Puts several answered attacks on the sheet, logs their margins as one, and settles the Wounds."""
    for threat in threats:
        _store(step, who, threat)
    wounds, is_certain = sum(each.owed for each in threats), not any(each.needs_no_defence for each in threats)
    step.report(Margin(sum(each.worth for each in threats)))
    outcome = count(wounds, "Wound") if wounds else "no Wounds"
    if wounds and not (is_certain and HARM.of(step.fight) == "apply"):
        outcome += " on offer"
    working = ATTACK_MARGIN.marked("margins " + " + ".join(str(each.worth) for each in threats))
    claim(step, (_claim_of(who, each) for each in threats))
    inflict(step, [Harm(who, wounds)], is_certain=is_certain)
    hits = sum(each.worth > 0 for each in threats)
    text = f"{hits} of {len(threats)} hit {who.name}: {outcome}"
    step.log("wound", text, who, *attackers_of(step, threats), success=hits > 0, working=working)


def attackers_of(step: Step, threats: Sequence[Threat]) -> list[Combatant]:
    """A line that counts attacks must list these, so that players are not told of a hidden one."""
    keys = dict.fromkeys(each.attacker for each in threats)
    return [step.fight.combatants[key] for key in keys if key in step.fight.combatants]


def _claim_of(who: Combatant, threat: Threat) -> Claim:
    # Wounds that wait for the victim's choice count as taken, and the claim has to last until they are.
    return Claim(who.id, threat.attacker or None, threat.owed or None, missed=not threat.worth)


def _store(step: Step, who: Combatant, threat: Threat) -> None:
    set_threats(step, who, with_threat(sheet_of(step.fight, who).threats, threat))


def _log_margin(step: Step, who: Combatant, threat: Threat, margin: int, *, is_applied: bool) -> None:
    step.report(Margin(margin))
    outcome = count(margin, "Wound") if margin > 0 else "no Wounds"
    if margin > 0 and not is_applied:
        outcome += " on offer"
    working = ATTACK_MARGIN.marked(f"attack {threat.dots} - defence {threat.defence}")
    if threat.wounds:
        working += f"; {threat.wounds} already taken"
    step.log("attack", f"Margin {margin}: {outcome} for {who.name}", who, working=working)


def _take_back(step: Step, who: Combatant, threat: Threat, surplus: int) -> None:
    """Undoes the Wounds that a reroll has prevented. If more has followed from them, it offers healing instead."""
    sheet, before, wounds = sheet_of(step.fight, who), threat.body_before, count(surplus, "Wound")
    _store(step, who, replace(threat, wounds=threat.wounds - surplus))
    dealt = land_or_wait(before, threat.wounds) if before else None
    is_as_dealt = dealt is not None and (dealt.body, dealt.pending) == (sheet.body, sheet.pending)
    if before is None or not is_as_dealt or before.holds != sheet.body.holds:
        working = "too much has changed to take that back, so it is your call"
        step.log("wound", f"{who.name} took {wounds} too many", who, working=working, if_closed="")
        step.offers.append(Suggestion("heal", (who.name,), (str(surplus),)))
        return
    harm = land_or_wait(before, threat.wounds - surplus)
    update_sheet(step, who, pending=harm.pending)
    step.log(
        "wound",
        f"{who.name} is spared {wounds}",
        who,
        readout=set_body(step, who, harm.body),
        figures=Figures(wounds=harm.body.wounded - sheet.body.wounded),
        if_closed=f"{who.name} is less badly wounded",
    )
    if harm.pending:
        log_pending(step, who, harm)
