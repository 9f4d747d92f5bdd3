"""Real dice that are given as a result, with `dots=`, rather than face by face."""

from collections.abc import Sequence

from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.step import Step
from tracker.core.house_rules import DICE
from tracker.core.words import dice_count
from tracker.games.narateer.dice import CRITICAL, MISS
from tracker.games.narateer.latest_roll import Roll


def take_dots(step: Step, who: Combatant, dice: int) -> int | None:
    """Takes the next number in `dots=`, if there is one. Refuses one that so many dice cannot show."""
    dots = step.take_result(who)
    if dots is not None and not 0 <= dots <= CRITICAL * dice:
        raise Invalid(f"{who.name} rolls {dice_count(dice)}, for 0 to {CRITICAL * dice} dots, never {dots}")
    return dots


def certain_faces(dice: int, dots: int) -> tuple[int, ...]:
    """Returns the faces if only one roll gives those dots, and otherwise none."""
    if dice == 1:
        return (dots,)
    if dots in (0, CRITICAL * dice):
        return (CRITICAL if dots else MISS,) * dice
    return ()


def require_dots_for_all(step: Step, rolls: Sequence[tuple[Combatant, Roll]]) -> None:
    """Refuses a `dots=` that has too few numbers. Under `rule dice players`, only the pcs need one."""
    if all(roll.called is None for _, roll in rolls):
        return
    is_for_pcs_only = DICE.of(step.fight) == "players"
    for who, roll in rolls:
        if roll.called is None and (who.side == "pc" or not is_for_pcs_only):
            raise Invalid(f"dots= has no number for {who.name}. Give one for each who rolls, in turn order")
