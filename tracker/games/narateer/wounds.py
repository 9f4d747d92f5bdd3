"""The verbs that deal Wounds, choose the dice that they take, and heal them."""

from collections.abc import Sequence

from tracker.core.commands.arguments import Count, Many, Who
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.step import Step
from tracker.core.dice.expression import UNTYPED
from tracker.core.effects import end_effect
from tracker.core.fight import Combatant, Fight
from tracker.core.game import share_of_hit_points
from tracker.core.structs import replace
from tracker.core.words import count
from tracker.games.common.combat.hit_points import lose_hit_points, regain_hit_points
from tracker.games.narateer.harm import Harm, ended_spells, land_in_order, land_or_wait, share_unwounded
from tracker.games.narateer.house_rules import FORCED_WOUNDS, WAITING_WOUNDS
from tracker.games.narateer.results import PendingWounds
from tracker.games.narateer.sheet import changeable_body, set_body, sheet_of, update_sheet
from tracker.games.narateer.wound_options import Kinds, read_loss
from tracker.games.narateer.wound_wording import exposed_text, log_healing, log_pending, log_wounds


def _work_out_harm(fight: Fight, who: Combatant, wounds: int, kinds: Sequence[str]) -> Harm:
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


def _apply_harm(step: Step, who: Combatant, wounds: int, harm: Harm, note: str = "") -> None:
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


@command("Deal Wounds", "wound Brigand 2", "wound Mira 1 take=ad", key="w")
def wound(step: Step, who: Many, n: Count, *, take: Kinds | None = None) -> None:
    """Ready dice go first, then Used or committed ones. If the victim's choice matters, the Wounds wait for
    `take`. Wounding a committed MD ends its spell. Defeat is always the GM's call."""
    for each in who.members:
        if _uses_hit_points(step.fight, each):
            lose_hit_points(step, each, {UNTYPED: n})
            continue
        sheet = sheet_of(step.fight, each)
        if sheet.threat:
            update_sheet(step, each, threat=replace(sheet.threat, wounds=sheet.threat.wounds + n))
        wounds = sheet.pending + n
        _apply_harm(step, each, wounds, _work_out_harm(step.fight, each, wounds, take or ()))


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
        note = FORCED_WOUNDS.marked("taken in the order ad, md, used, committed")
        _apply_harm(step, who, sheet.pending, land_in_order(sheet.body, sheet.pending), note)


@command("Heal Wounded dice", "heal Mira 1", key="h")
def heal(step: Step, who: Many, n: Count) -> None:
    """They come back as Ready AD. Healing beyond the Wounds is ignored."""
    for each in who.members:
        if _uses_hit_points(step.fight, each):
            regain_hit_points(step, each, n)
            continue
        body = changeable_body(step.fight, each)
        healed = min(n, body.wounded)
        log_healing(step, each, healed, n - healed, set_body(step, each, body.heal(healed)))


def health(fight: Fight, who: Combatant) -> float | None:
    """Returns the share of dice that are not Wounded, or for someone with no dice, of hit points that are left."""
    body = sheet_of(fight, who).body
    return share_unwounded(body) if body.size else share_of_hit_points(fight, who)
