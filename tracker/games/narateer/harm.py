"""The arithmetic of harm: how many Wounds an attack is worth, and which dice they take."""

from msgspec import Struct

from tracker.core.state import Id
from tracker.games.narateer.body import Body, Loss


def margin_of(attack_dots: int, defence_dots: int) -> int:
    return attack_dots - defence_dots


def wounds_owed(margin: int, already_taken: int) -> int:
    return max(margin - already_taken, 0)


class WoundOutcome(Struct, frozen=True):
    """What became of some Wounds."""

    body: Body
    pending: int = 0
    """The Wounds that wait for the victim's choice."""
    excess: int = 0
    """The Wounds for which there was no die left."""


def has_choice(body: Body, wounds: int) -> bool:
    """Tells whether the victim's choice of dice can change the outcome."""
    # With no MD, Ready or committed, the order is fixed, so the slow search is spared.
    return bool(body.md or body.holds) and len(body.outcomes(wounds)) > 1


def land_in_order(body: Body, wounds: int) -> WoundOutcome:
    """Lands every Wound without asking. They take Ready AD, Ready MD, Used and committed dice, in that order."""
    landed = min(wounds, body.size - body.wounded)
    for _ in range(landed):
        body = body.wound(body.exposed()[0])
    return WoundOutcome(body, excess=wounds - landed)


def land_or_wait(body: Body, wounds: int) -> WoundOutcome:
    """Lands the Wounds, unless the victim has a choice. Then all of them wait."""
    return WoundOutcome(body, pending=wounds) if has_choice(body, wounds) else land_in_order(body, wounds)


def before_first_choice(body: Body) -> tuple[list[Loss], Body]:
    """Returns the dice that Wounds must take before the victim has a choice, and the body without them."""
    losses = []
    while len(body.exposed()) == 1:
        (loss,) = body.exposed()
        losses.append(loss)
        body = body.wound(loss)
    return losses, body


def ended_spells(before: Body, after: Body) -> list[Id]:
    """Returns the id of each effect that has lost a committed die."""
    return [hold.effect for hold in before.holds if hold not in after.holds]


def share_unwounded(body: Body) -> float:
    return 1 - body.wounded / body.size
