"""The three basic attacks, each with its own reach."""

from tracker.core.commands.arguments import Many, Who
from tracker.core.commands.command import command
from tracker.core.commands.step import Step
from tracker.core.structs import replace
from tracker.games.common.combat.attacks import Weapon, attack_without_roll
from tracker.games.kleptonomicon.measures import SCALE

RANGED_REACH, MAGIC_REACH = "shooting", "throwing"


@command(
    "Declare an attack",
    "attack Mira Brigand",
    "attack Mira Brigand ranged",
    "attack Mira Brigand magic",
    is_action=True,
    rights="own",
)
def attack(step: Step, who: Who, target: Many, *, weapon: Weapon, magic: bool = False) -> None:
    """A Melee Attack reaches Swinging Distance, a `ranged` one Shooting Distance and a `magic` one Throwing
    Distance, unless `range` says otherwise. Walls and objects cut it short unless it is `true`. The Test is yours."""
    if magic or weapon.ranged:
        reach = weapon.range or SCALE.read(MAGIC_REACH if magic else RANGED_REACH, step.fight)
        weapon = replace(weapon, ranged=True, range=reach)
    attack_without_roll(step, who, target, weapon)
