"""Wounds, the victim's choice of which dice they take, and healing."""

from collections.abc import Sequence
from typing import Annotated

from tracker.core.commands.arguments import Count, Many, Who, subjects
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Answer, Choice, Suggestion
from tracker.core.effects import end_effect
from tracker.core.event import Figures
from tracker.core.fight import Combatant, Fight
from tracker.core.names import find, fold
from tracker.core.structs import replace
from tracker.core.words import count, dice_count, did_you_mean, excerpt, listing
from tracker.games.common.combat.hit_points import change_hit_points
from tracker.games.narateer.body import Body, Loss
from tracker.games.narateer.readout import pips
from tracker.games.narateer.results import PendingWounds
from tracker.games.narateer.sheet import body_of, set_body, sheet_of, write

STATES = {"ad": "a Ready AD", "md": "a Ready MD", "used": "a Used die"}


def _word(fight: Fight, loss: Loss) -> str:
    return loss if isinstance(loss, str) else fight.effects[loss].name


def _exposed(context: Context) -> list[str]:
    bodies = (sheet_of(context.fight, who).body for who in subjects(context))
    return [_word(context.fight, loss) for body in bodies for loss in body.exposed()]


Kinds = Annotated[list[str], Kind("KINDS", lambda text, _: [word.strip() for word in text.split(",")], _exposed)]


def _read_loss(fight: Fight, who: Combatant, word: str) -> Loss:
    held = [effect for effect in fight.effects.values() if effect.holder == who.id]
    if fold(word) in STATES:
        return fold(word)
    if not any(word and fold(effect.name).startswith(fold(word)) for effect in held):
        known = [*STATES, *(effect.name for effect in held)]
        raise Invalid(f"{excerpt(word)} is no kind of die that {who.name} has{did_you_mean(word, known)}")
    return find(word, held, "spell").id


def _land(step: Step, who: Combatant, wounds: int, kinds: Sequence[str], *, forced: bool = False) -> None:
    """Land the Wounds that `kinds` names, then the rest unless a choice is left. `forced` makes that choice."""
    if len(kinds) > wounds:
        raise Invalid(f"That names {count(len(kinds), 'kind')} for {count(wounds, 'Wound')}. Give one for each")
    before = body = sheet_of(step.fight, who).body
    for word in kinds:
        loss = _read_loss(step.fight, who, word)
        if loss not in body.exposed():
            allowed = listing((_word(step.fight, each) for each in body.exposed()), "or") or "nothing"
            raise Impossible(f"{who.name}'s next Wound can take {allowed}, not {word}: Ready dice go first")
        body = body.wound(loss)
    left = wounds - len(kinds)
    if forced or len(body.outcomes(left)) == 1:
        while left and body.exposed():
            body, left = body.wound(body.exposed()[0]), left - 1
    pending = left if body.exposed() else 0
    write(step, who, pending=pending)
    step.report(PendingWounds(pending))
    if pending < wounds:
        _log_wounds(step, who, wounds - pending, left - pending, body)
    if pending:
        options = listing((_word(step.fight, each) for each in _first_choice(body)[1].exposed()), "or")
        step.log(
            "wound",
            f"{who.name} must choose for {count(pending, 'Wound')}",
            who,
            working=f"take {options}",
            if_closed="",
        )
    for hold in before.holds:
        if hold not in body.holds:
            end_effect(step, step.fight.effects[hold.effect])


def _log_wounds(step: Step, who: Combatant, wounds: int, excess: int, body: Body) -> None:
    notes = [f"{excess} more than there are dice"] if excess else []
    notes += ["every die is Wounded: defeat is your call"] if body.size and not body.exposed() else []
    text, readout = f"{who.name} takes {count(wounds, 'Wound')}", set_body(step, who, body)
    step.log(
        "wound",
        text,
        who,
        readout=readout,
        working="; ".join(notes),
        figures=Figures(wounds=wounds - excess),
        if_closed=f"{who.name} is wounded",
    )


def _first_choice(body: Body) -> tuple[list[Loss], Body]:
    """The Wounds that land without a say before the first that has one, and the body after them."""
    losses = []
    while len(body.exposed()) == 1:
        losses += body.exposed()
        body = body.wound(losses[-1])
    return losses, body


def _has_hit_points(step: Step, who: Combatant) -> bool:
    if who.kind == "event":
        raise Impossible(f"{who.name} is an event and has no body")
    return bool(who.hp) and not sheet_of(step.fight, who).body.size


@command("Deal Wounds", "wound Brigand 2", "wound Mira 1 take=ad", key="w")
def wound(step: Step, who: Many, n: Count, *, take: Kinds | None = None) -> None:
    """Ready dice go first, then Used or committed ones. If the victim's choice matters, the Wounds wait for
    `take`. Wounding a committed MD ends its spell. Defeat is always the GM's call."""
    for each in who.members:
        if _has_hit_points(step, each):
            change_hit_points(step, each, -n)
            continue
        sheet = sheet_of(step.fight, each)
        if sheet.threat:
            write(step, each, threat=replace(sheet.threat, wounds=sheet.threat.wounds + n))
        _land(step, each, sheet.pending + n, take or ())


def _waiting(fight: Fight, selected: Combatant | None = None) -> list[Combatant]:
    return [who for who in fight.roster() if sheet_of(fight, who).pending]


@command(
    "Choose the dice that waiting Wounds take",
    "take Odo md",
    "take Odo ad,Ward",
    key="T",
    subject=lambda fight, _: _waiting(fight)[:1],
    rights="own",
)
def take(step: Step, who: Who, kinds: Kinds) -> None:
    """One kind for each Wound, in order: `ad`, `md`, `used`, or the name of a spell that is held."""
    pending = sheet_of(step.fight, who).pending
    if not pending:
        raise Impossible(f"{who.name} has no Wounds waiting")
    _land(step, who, pending, kinds)


def settle_waiting(step: Step) -> None:
    for who in _waiting(step.fight):
        pending = sheet_of(step.fight, who).pending
        step.ruling(f"{who.name} has yet to choose for {count(pending, 'Wound')}", who)
        _land(step, who, pending, (), forced=True)


def health(fight: Fight, who: Combatant) -> float | None:
    body = sheet_of(fight, who).body
    return 1 - body.wounded / body.size if body.size else who.hp.now / (who.hp.most or 1) if who.hp else None


def choice(fight: Fight, who: Combatant) -> Choice | None:
    sheet = sheet_of(fight, who)
    if not sheet.pending:
        return None
    losses, body = _first_choice(sheet.body)
    answers = []
    for loss in body.exposed():
        label = STATES[loss] if isinstance(loss, str) else f"a committed MD, ending {_word(fight, loss)}"
        kinds = ",".join(_word(fight, each) for each in (*losses, loss))
        line = [*pips(body.wound(loss)), (f"  {label}", "")]
        answers.append(Answer(line, Suggestion(take.verb, (who.name,), (kinds,))))
    which = "the Wound" if sheet.pending == 1 else f"Wound {len(losses) + 1} of {sheet.pending}"
    return Choice(who, f"Which of {who.name}'s dice takes {which}?", tuple(answers))


@command("Heal Wounded dice", "heal Mira 1", key="h")
def heal(step: Step, who: Many, n: Count) -> None:
    """They come back as Ready AD. Healing beyond the Wounds is ignored."""
    for each in who.members:
        if _has_hit_points(step, each):
            change_hit_points(step, each, n)
            continue
        body = body_of(step, each)
        healed = min(n, body.wounded)
        step.log(
            "wound",
            f"{each.name} heals {dice_count(healed)}",
            each,
            readout=set_body(step, each, body.heal(n)),
            working=f"{n - healed} more than there were Wounds" if n > healed else "",
            figures=Figures(healed=healed),
            if_closed=f"{each.name} is healed",
        )
