"""The last step of every attack, in every game: the harm is offered to the GM, or dealt at once."""

from collections.abc import Sequence

from msgspec import Struct, field

from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.dice.expression import UNTYPED
from tracker.core.fight import Combatant
from tracker.core.house_rules import HARM
from tracker.core.structs import replace
from tracker.games.common.combat.damage import Damage, resistance_working, taken


class Harm(Struct, frozen=True):
    """A use of the game's `wound` verb. Resistances and armour have already been taken off the amount."""

    who: Combatant
    amount: int
    options: dict[str, str] = field(default_factory=dict)

    @property
    def suggestion(self) -> Suggestion:
        return Suggestion("wound", (self.who.name,), (str(self.amount),), options=tuple(self.options.items()))


def harm_from(step: Step, who: Combatant, damage: Damage) -> Harm:
    """Applies the combatant's resistances, and logs what they did."""
    sheet = step.fight.sheets[who.id]
    amount = taken(sheet, damage)
    if working := resistance_working(sheet, damage):
        step.log("wound", f"That is {amount} for {who.name}", who, working=working, if_closed="")
        return Harm(who, amount)
    types = [type_ for type_, part in damage.items() if part]
    is_typed = len(types) == 1 and types != [UNTYPED] and "type" in step.game.commands["wound"].options
    return Harm(who, amount, {"type": types[0]} if is_typed else {})


def inflict(step: Step, harms: Sequence[Harm], *, is_certain: bool = True) -> None:
    """Follows `rule harm`. Harm that is not certain, because the GM must say whether it hits, is only ever offered."""
    due = [harm for harm in harms if harm.amount > 0]
    can_apply = is_certain and HARM.of(step.fight) == "apply"
    for harm in due:
        # A player's view has no sheet for a closed foe. The command is run again on the real one.
        if harm.who.is_closed:
            continue
        if can_apply and step.game.health(step.fight, step.now(harm.who)) is not None:
            words = {"who": harm.who.name, "n": str(harm.amount), **harm.options}
            step.follow_with(step.game.commands["wound"], words)
        else:
            _offer(step, harm.suggestion)


def _offer(step: Step, offer: Suggestion) -> None:
    """Those who take the same harm share one offer."""
    for at, other in enumerate(step.offers):
        if replace(other, who=offer.who) == offer and offer.who[0] not in other.who:
            step.offers[at] = replace(offer, who=other.who + offer.who)
            return
    step.offers.append(offer)
