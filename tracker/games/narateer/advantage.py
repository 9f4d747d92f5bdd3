"""Advantage and Disadvantage, as the `advantage` house rule applies them."""

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.dice.rolls import Rolled
from tracker.core.structs import replace
from tracker.core.words import dice_count
from tracker.games.narateer.dice import DIE
from tracker.games.narateer.house_rules import ADVANTAGE
from tracker.games.narateer.roll_wording import faces_text
from tracker.games.narateer.rolling import Lean, misses, rerolled, scoring_dice


def called_advantage_note(step: Step, lean: Lean) -> str:
    """Returns the working for called dots. The tracker cannot pick dice from a total, so it rerolls none."""
    if lean == "none":
        return ""
    if ADVANTAGE.of(step.fight) == "manual":
        return ADVANTAGE.marked(f"{lean.title()}: apply it with reroll")
    return ADVANTAGE.marked(f"{lean.title()}: the dots are taken to include it")


def apply_advantage(step: Step, who: Combatant, rolled: Rolled, lean: Lean) -> tuple[Rolled, str]:
    """Rerolls Misses for Advantage and scoring dice for Disadvantage. Returns the final dice and the working."""
    if lean == "none":
        return rolled, ""
    rule, name = ADVANTAGE.of(step.fight), lean.title()
    if rule == "manual":
        return rolled, ADVANTAGE.marked(f"{name}: apply it with reroll")
    chosen = misses(rolled.faces) if lean == "advantage" else scoring_dice(rolled.faces)
    if rule == "one":
        chosen = chosen[:1]
    if not chosen:
        return rolled, ADVANTAGE.marked(f"{name} finds nothing to reroll")
    again = step.roll(DIE, len(chosen), f"{name} rerolls {dice_count(len(chosen))}", by=who, follow_up=True)
    working = f"{name}: {len(chosen)} of {faces_text(rolled.faces)} rerolled"
    if rolled.entered and not again.entered:
        working += " by the tracker"
    return replace(rolled, faces=rerolled(rolled.faces, chosen, again.faces)), ADVANTAGE.marked(working)
