"""The damage that an effect deals as its bearer's turn starts."""

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Many
from tracker.core.commands.blows import Harm
from tracker.core.commands.claims import claim
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.step import Step
from tracker.core.dice.notation import read_notation
from tracker.core.effects import is_secret
from tracker.core.event import Claim
from tracker.core.fight import Effect
from tracker.core.reminders import affecting
from tracker.core.state import Id
from tracker.games.common.combat.damage import typed
from tracker.games.common.combat.harm import harm_from, inflict
from tracker.games.common.session.rolls import shown


def _roll_damage(step: Step, who: Combatant, effect: Effect) -> Harm:
    dice = read_notation(effect.damage, step.game.dice)
    text = f"{effect.name} deals {effect.damage_text} to {who.name}"
    secret = is_secret(step.fight, effect)
    rolled = step.total(dice, text, follow_up=True)
    if dice.has_dice:
        step.log("roll", text, who, **shown(rolled) | {"secret": secret})
    else:
        step.log("effect", text, who, secret=secret)
    harm = harm_from(step, who, typed(rolled.by_type, effect.damage_type))
    claim(step, [Claim(who.id, _source_of(effect, who), harm.amount)])
    return harm


def _source_of(effect: Effect, bearer: Combatant) -> Id | None:
    """An effect is the doing of whoever holds it, or else of another combatant whose turns time it."""
    if effect.holder is None and effect.timing and effect.timing.anchor != bearer.id:
        return effect.timing.anchor
    return effect.holder


@command("Roll the damage of someone's effects now", "suffer Brigand")
def suffer(step: Step, who: Many) -> None:
    """This happens by itself as their turn starts. Use it at other times, as when someone is pushed into a burning
    zone. The damage is added up, and then offered or dealt as `rule harm` says."""
    for each in who.members:
        harms = [_roll_damage(step, each, effect) for effect in affecting(step.fight, each) if effect.damage]
        if not harms:
            raise Impossible(f"No effect deals damage to {each.name}")
        inflict(step, harms if len(harms) == 1 else [Harm(each, sum(harm.amount for harm in harms))])
