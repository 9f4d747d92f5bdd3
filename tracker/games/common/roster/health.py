"""The `hp=` and `temp=` options of `add` and `set`."""

import re
from typing import Annotated

from msgspec import Struct

from tracker.core.combatant import Combatant, HitPoints
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.reading import read_number
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.step import Step
from tracker.core.dice.notation import Notation, read_notation
from tracker.core.structs import replace
from tracker.games.common.session.rolls import shown


class GivenHealth(Struct, frozen=True):
    amount: Notation
    most: int | None = None


def read_health(text: str, context: Context) -> GivenHealth:
    if not (fraction := re.fullmatch(r"([0-9]+)/([0-9]+)", text)):
        return GivenHealth(read_notation(text, context.game.dice))
    now, most = fraction.groups()
    if read_number(now) > read_number(most):
        raise Invalid(f"{now} is more than the maximum of {most}")
    return GivenHealth(read_notation(now, {}), int(most))


Health = Annotated[GivenHealth, Kind("N[/MAX]|+N|DICE", read_health)]


def set_hit_points(step: Step, who: Combatant, given: GivenHealth) -> None:
    """If no maximum is given, the old one stays unless the new value is higher. Dice set the maximum too."""
    old, now = step.now(who).hp or HitPoints(0, 0), _amount(step, who, given.amount, "Hit points")
    most = given.most
    if given.amount.is_signed:
        if now < 0 and not step.now(who).hp:
            raise Invalid(f"{who.name} has no hit points to take {-now} from")
        now = max(old.now + now, 0)
    elif given.amount.has_dice:
        now = most = max(now, 1)
        step.put_sheet(who, replace(step.fight.sheets[who.id], hit_dice=given.amount.text))
    elif most is not None:
        step.put_sheet(who, replace(step.fight.sheets[who.id], hit_dice=""))
    elif now < 0:
        raise Invalid(f"{given.amount.text} is too low: give 0 or more")
    step.change(who, hp=HitPoints(now, max(now, old.most) if most is None else most, old.temp))


def _amount(step: Step, who: Combatant, dice: Notation, what: str) -> int:
    text = f"{what} for {who.name}, {dice.text}"
    rolled = step.total(dice, text, by=who)
    if dice.has_dice:
        step.log("dice", text, who, **shown(rolled))
    return rolled.value


def set_temporary_points(step: Step, who: Combatant, temp: Notation) -> None:
    hp = step.now(who).hp
    if hp is None:
        raise Impossible(f"Temporary points lie on top of hit points, and {who.name} has none. Give hp= too")
    amount = _amount(step, who, temp, "Temporary points") + (hp.temp if temp.is_signed else 0)
    step.change(who, hp=replace(hp, temp=max(amount, 0)))
