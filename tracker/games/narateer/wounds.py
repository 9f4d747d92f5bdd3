"""The verbs that deal Wounds, choose the dice that they take, and heal them."""

from collections.abc import Sequence

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Many, Roll, Who
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.step import Step
from tracker.core.effects import end_effect
from tracker.core.fight import Fight
from tracker.core.game import share_of_hit_points
from tracker.core.words import count
from tracker.games.common.combat.damage import Damage, resistance_working, taken
from tracker.games.common.combat.hit_points import (
    HitPointChange,
    Wounding,
    lose_hit_points,
    regain_hit_points,
    roll_amount,
)
from tracker.games.narateer.harm import WoundOutcome, ended_spells, land_in_order, land_or_wait, share_unwounded
from tracker.games.narateer.house_rules import FORCED_WOUNDS, WAITING_WOUNDS
from tracker.games.narateer.results import PendingWounds
from tracker.games.narateer.sheet import changeable_body, set_body, set_threats, sheet_of, update_sheet
from tracker.games.narateer.threats import credited
from tracker.games.narateer.wound_options import Kinds, read_loss
from tracker.games.narateer.wound_wording import exposed_text, log_healing, log_pending, log_wounds


def _work_out_harm(fight: Fight, who: Combatant, wounds: int, kinds: Sequence[str]) -> WoundOutcome:
    """Lands the Wounds for which `kinds` names a die, then the rest unless they still hold a choice."""
    if len(kinds) > wounds:
        raise Invalid(f"That names {count(len(kinds), 'kind')} for {count(wounds, 'Wound')}. Give one for each")
    body = sheet_of(fight, who).body
    for word in kinds:
        loss = read_loss(fight, who, word)
        if loss not in body.exposed():
            allowed = exposed_text(fight, body)
            raise Impossible(f"{who.name}'s next Wound can take {allowed}, not {word}: Ready dice go first")
        body = body.wound(loss)
    return land_or_wait(body, wounds - len(kinds))


def _apply_harm(step: Step, who: Combatant, wounds: int, harm: WoundOutcome, note: str = "") -> None:
    """Puts the result of so many Wounds on the sheet, logs it, and ends the spells that lost a die."""
    before = sheet_of(step.fight, who).body
    update_sheet(step, who, pending=harm.pending)
    step.report(PendingWounds(harm.pending))
    if landed := wounds - harm.pending:
        log_wounds(step, who, landed, harm, set_body(step, who, harm.body), note)
    if harm.pending:
        log_pending(step, who, harm)
    for key in ended_spells(before, harm.body):
        end_effect(step, step.fight.effects[key])


def _uses_hit_points(fight: Fight, who: Combatant) -> bool:
    """Tells whether harm goes to hit points, as an object's does. Refuses an event, which cannot be harmed."""
    if who.kind == "event":
        raise Impossible(f"{who.name} is an event and has no body")
    return who.hp is not None and not sheet_of(fight, who).body.size


@command("Deal Wounds", "wound Brigand 2", "wound Mira 1 take=ad", "wound Brigand 1d3", key="w", rights="trusted")
def wound(step: Step, who: Many, n: Roll, *, take: Kinds | None = None, wounding: Wounding) -> None:
    """Ready dice go first, then Used or committed ones. If the victim's choice matters, the Wounds wait for
    `take`. Wounding a committed MD ends its spell. Dice are rolled once for all who are named. `half` halves the
    amount, and `type` is what an object may resist. Defeat is always the GM's call."""
    objects = {each.id for each in who.members if _uses_hit_points(step.fight, each)}
    damage = wounding.damage(step, n, who)
    for each in who.members:
        amount = taken(step.fight.sheets[each.id], damage)
        _count_towards_attacks(step, each, amount, were_caught=who.latest in ("caught", "failed"))
        if each.id in objects:
            lose_hit_points(step, each, damage)
            continue
        kinds = take or []
        if n.has_dice:
            # Whoever typed the kinds could not know how many Wounds there would be.
            kinds = kinds[: sheet_of(step.fight, each).pending + amount]
        _wound_body(step, each, damage, kinds)
    if who.plural:
        step.results.discard(HitPointChange)


def _wound_body(step: Step, who: Combatant, damage: Damage, kinds: Sequence[str]) -> None:
    sheet = sheet_of(step.fight, who)
    amount, note = taken(sheet, damage), resistance_working(sheet, damage)
    harm = _work_out_harm(step.fight, who, sheet.pending + amount, kinds)
    if not amount:
        step.log("wound", f"{who.name} takes no Wounds", who, working=note, if_closed=f"{who.name} is not hurt")
    _apply_harm(step, who, sheet.pending + amount, harm, note)
    step.report(HitPointChange(amount, min(harm.excess, amount)))


def _count_towards_attacks(step: Step, who: Combatant, wounds: int, *, were_caught: bool) -> None:
    """Notes which attacks the Wounds are for. Those from an area or from a turn's start leave an attack waiting."""
    threats, latest = sheet_of(step.fight, who).threats, step.fight.latest
    is_from_area = (latest.is_area and who.id in latest.targets) or were_caught
    is_from_turn = step.fight.turns.serial != step.before.turns.serial
    if threats and (threats[-1].owed or not (is_from_area or is_from_turn)):
        set_threats(step, who, credited(threats, wounds))


def _yet_to_choose(fight: Fight) -> list[Combatant]:
    return [who for who in fight.roster() if sheet_of(fight, who).pending]


@command(
    "Choose the dice that waiting Wounds take",
    "take Odo md",
    "take Odo ad,Ward",
    key="T",
    subject=lambda fight, _: _yet_to_choose(fight)[:1],
    rights="own",
)
def take(step: Step, who: Who, kinds: Kinds) -> None:
    """One kind for each Wound, in order: `ad`, `md`, `used`, or the name of a spell that is held."""
    pending = sheet_of(step.fight, who).pending
    if not pending:
        raise Impossible(f"{who.name} has no Wounds waiting")
    _apply_harm(step, who, pending, _work_out_harm(step.fight, who, pending, kinds))


def force_pending_wounds(step: Step) -> None:
    """Objects to passing the turn while Wounds wait. If the GM forces it, they land without the victim's choice."""
    for who in _yet_to_choose(step.fight):
        sheet = sheet_of(step.fight, who)
        step.ruling(WAITING_WOUNDS.marked(f"{who.name} has yet to choose for {count(sheet.pending, 'Wound')}"), who)
        land_pending_wounds(step, who)


def land_pending_wounds(step: Step, who: Combatant) -> None:
    """Lands any waiting Wounds without the victim's choice."""
    sheet = sheet_of(step.fight, who)
    if sheet.pending:
        note = FORCED_WOUNDS.marked("taken in the order ad, md, used, committed")
        _apply_harm(step, who, sheet.pending, land_in_order(sheet.body, sheet.pending), note)


@command("Heal Wounded dice", "heal Mira 1", "heal Mira 1d3", key="h", rights="trusted")
def heal(step: Step, who: Many, n: Roll) -> None:
    """They come back as Ready AD. Healing beyond the Wounds is ignored. Someone who is defeated stays so until
    `revive`."""
    objects = {each.id for each in who.members if _uses_hit_points(step.fight, each)}
    amount = max(roll_amount(step, n, "healing", who).value, 0)
    for each in who.members:
        if each.id in objects:
            regain_hit_points(step, each, amount)
            continue
        body = changeable_body(step.fight, each)
        healed = min(amount, body.wounded)
        log_healing(step, each, healed, amount - healed, set_body(step, each, body.heal(healed)))
        step.report(HitPointChange(amount, amount - healed))
    if who.plural:
        step.results.discard(HitPointChange)


def health(fight: Fight, who: Combatant) -> float | None:
    """Returns the share of dice that are not Wounded, or for someone with no dice, of hit points that are left."""
    body = sheet_of(fight, who).body
    return share_unwounded(body) if body.size else share_of_hit_points(fight, who)
