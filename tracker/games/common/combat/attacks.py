"""Whether an attack may be made from here, and what the zone does to it. Games add their own dice."""

from dataclasses import dataclass
from fractions import Fraction

from tracker.core.commands.arguments import Many, Reach, Who
from tracker.core.commands.command import Options, command
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.step import Step
from tracker.core.fight import Combatant
from tracker.core.grid.board import board_of
from tracker.core.measuring.distance import Distance
from tracker.core.names import require_creature
from tracker.core.words import listing
from tracker.games.common.combat.ranges import is_measured, measure_shot, require_shot
from tracker.games.zone_rules.melee import melee_received, receive_melee


@dataclass(frozen=True)
class Weapon(Options):
    ranged: bool = False
    range: Reach | None = None
    true: bool = False
    reach: bool = False
    bypass: bool = False


def engage(step: Step, who: Combatant, targets: Many, weapon: Weapon) -> tuple[str, str]:
    """Judge an attack and count it. Returns its wording and its working."""
    if who.kind == "object":
        require_creature(who, "attack")
    if who.defeated:
        step.ruling(f"{who.name} is defeated", who)
    notes: list[str] = []
    for target in targets.members:
        if target.id == who.id:
            raise Invalid(f"{who.name} is the attacker. Name someone else as the target")
        if target.kind == "event":
            raise Impossible(f"{target.name} is an event and cannot be attacked")
        step.data.update(received=melee_received(step.fight, target), competent=True, hindrance=0, cover="none")
        if weapon.ranged:
            notes.append(require_shot(step, who, target, weapon.range, true=weapon.true))
        else:
            _require_contact(step, who, target, weapon)
            notes += receive_melee(step, target, reach=weapon.reach, bypass=weapon.bypass)
        notes.append(_cover(step, who, target))
    text = f"{who.name} {'shoots at' if weapon.ranged else 'attacks'} {listing(each.name for each in targets.members)}"
    return text + (f" with {step.action}" if step.action else ""), "; ".join(filter(None, dict.fromkeys(notes)))


def _require_contact(step: Step, who: Combatant, target: Combatant, weapon: Weapon) -> None:
    fight, ground, objection = step.fight, step.game.measures, ""
    if not is_measured(step, who, target):
        return
    if fight.setup.mode == "zones" and (who.zone, who.feature) != (target.zone, target.feature):
        where = f"{who.name} is at {fight.position(who)} and {target.name} at {fight.position(target)}"
        objection = f"Melee needs one place, but {where}: move first, or say ranged"
    elif ground.contact:
        objection = ground.contact(fight, who, target)
    elif fight.setup.mode != "zones":
        cells = Fraction(1 + weapon.reach)
        arm = weapon.range or Distance(
            "a Reach weapon" if weapon.reach else "melee", cells * ground.scale.metres(fight), cells
        )
        objection = measure_shot(step, who, target, arm).objection
    if objection:
        step.ruling(objection, who, target)


def _cover(step: Step, who: Combatant, target: Combatant) -> str:
    fight = step.fight
    if fight.setup.mode == "grid" and target.cell and board_of(fight).at(target.cell) == "cover":
        return f"{target.name} is in cover: what it is worth is your call"
    shelter = fight.feature_of(target) if fight.setup.mode == "zones" else None
    if shelter and shelter.fortified and who.feature != shelter.id:
        step.data["cover"] = "improved"
        return f"{shelter.name} is Fortified: improved cover"
    return ""


@command("Declare an attack", "attack Mira Brigand", "attack Mira Brigand ranged", is_action=True, rights="own")
def attack(step: Step, who: Who, target: Many, *, weapon: Weapon) -> None:
    """Melee unless `ranged`. It checks range, sight, the melee cap and group defence, and names the trait
    that decides each. `reach` marks a Reach weapon, and `bypass` goes round group defence. The roll to hit
    is yours."""
    text, working = engage(step, who, target, weapon)
    step.remember(targets=tuple(each.id for each in target.members), is_area=False)
    step.log("attack", text, who, listed=target.members, working=working)
