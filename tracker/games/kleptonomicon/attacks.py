"""The three basic attacks, each with its own reach."""

from tracker.core.commands.arguments import Actors
from tracker.core.commands.command import command
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.structs import replace
from tracker.games.common.combat.attacks import Weapon
from tracker.games.common.combat.targets import Targets
from tracker.games.common.combat.to_hit import ToHit, attack_to_hit
from tracker.games.kleptonomicon.measures import SCALE

RANGED_REACH, MAGIC_REACH = "shooting", "throwing"


@command(
    "Attack",
    "attack Mira Brigand",
    "attack Mira Brigand ranged hit=+3 vs=guard damage=1d6",
    "attack Mira Brigand magic",
    key="F",
    is_action=True,
    rights="own",
)
def attack(step: Step, who: Actors, target: Targets, *, weapon: Weapon, magic: bool = False, to_hit: ToHit) -> None:
    """A Melee Attack reaches Swinging Distance, a `ranged` one Shooting Distance and a `magic` one Throwing
    Distance, unless `range` says otherwise. Walls and objects cut it short unless it is `true`. `hit` is
    dice, or a bonus to a d10. It must meet the target's `ac`, or the score or number that `vs` gives. The `damage` is
    then offered, or dealt under `rule harm apply`. With no `hit`, the attack is only declared.
    Several attackers go in turn order. `close` moves each into reach first, and `run` does so at a run."""
    attack_to_hit(step, who, target, with_reach(step.fight, weapon, is_magic=magic), to_hit)


def with_reach(fight: Fight, weapon: Weapon, *, is_magic: bool) -> Weapon:
    """Gives a Ranged or Magic Attack its usual distance, unless it has one of its own."""
    if not (is_magic or weapon.ranged):
        return weapon
    reach = weapon.range or SCALE.read(MAGIC_REACH if is_magic else RANGED_REACH, fight)
    return replace(weapon, ranged=True, range=reach)
