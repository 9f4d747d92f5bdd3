"""Paying with Ready dice, and what Slowed adds to a payment."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.spelling import fold
from tracker.core.state import Id
from tracker.core.words import clauses, quote
from tracker.games.narateer.body import Body
from tracker.games.narateer.house_rules import SLOWED
from tracker.games.narateer.rolling import Cost, with_surcharge
from tracker.games.narateer.sheet import body_change, changeable_body, set_body, sheet_of


class Payment(Struct, frozen=True):
    cost: Cost
    """The full cost, with any surcharge."""
    before: Body
    working: str = ""

    @property
    def after(self) -> Body:
        return self.before.spend(self.cost.ad, self.cost.md)

    @property
    def readout(self) -> str:
        return body_change(self.before, self.after)


def surcharges(fight: Fight) -> Mapping[Id, int]:
    """Returns the AD that Slowed adds to each combatant's payments. It is 0 for those who are not Slowed."""
    if not fight.effects:
        return defaultdict(int)
    slowing = (effect for effect in fight.effects.values() if fold(effect.name) == "slowed")
    slowed = (bearer for effect in slowing for bearer in effect.bearers)
    return defaultdict(int, dict.fromkeys(slowed, SLOWED.of(fight)))


def plan_payment(fight: Fight, who: Combatant, price: Cost, surcharge: int, reason: str = "") -> Payment:
    """Works out a payment without making it. Refuses if the dice are not there. `reason` explains the price."""
    if not price.total:
        return Payment(price, sheet_of(fight, who).body, reason)
    body, price = changeable_body(fight, who), with_surcharge(price, surcharge)
    working = clauses(reason, SLOWED.marked(f"Slowed adds {surcharge} AD") if surcharge else "")
    if not body.size:
        raise Impossible(f"{who.name} has no dice body to pay with")
    if price.ad > body.ad:
        raise Impossible(clauses(f"{who.name} needs {price.ad} Ready AD and has {body.ad}", working))
    if price.md > body.md:
        advice = f"trance {quote(who.name)} {price.md - body.md}"
        raise Impossible(f"{who.name} needs {price.md} Ready MD and has {body.md}. First: {advice}")
    return Payment(price, body, working)


def spend(step: Step, who: Combatant, price: Cost, surcharge: int, reason: str = "") -> Payment:
    """Makes a payment that comes with no roll."""
    payment = plan_payment(step.fight, who, price, surcharge, reason)
    set_body(step, who, payment.after)
    return payment
