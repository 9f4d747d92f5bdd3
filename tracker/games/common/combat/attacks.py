"""Whether an attack may be made from here, and what the zone does to it. Games add their own dice."""

from fractions import Fraction
from typing import Annotated, Literal

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Many, Reach, one_of
from tracker.core.commands.claims import claim
from tracker.core.commands.command import Options
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.rehearsal import Rehearsal
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.event import Claim, Sentence, names_of
from tracker.core.grid.board import board_of
from tracker.core.grid.sight import can_touch
from tracker.core.grid.spaces import space_of
from tracker.core.house_rules import FixedRule
from tracker.core.map import Feature
from tracker.core.measuring.distance import Distance
from tracker.core.names import require_creature
from tracker.core.turns import note_attack
from tracker.core.words import clauses
from tracker.games.common.combat.gaps import recorded
from tracker.games.common.combat.obstructions import cover_note
from tracker.games.common.combat.ranges import is_measured, measure_shot, object_to_distance, require_shot
from tracker.games.common.movement.separation import expect_separation
from tracker.games.zone_rules.melee import Melee, judge_melee, melee_received

ONE_PLACE = FixedRule("in zones, melee needs the same zone and the same feature")
REACH_CELLS = 2
"""How far a Reach weapon goes on the grid."""


class Weapon(Options, frozen=True):
    ranged: bool = False
    range: Reach | None = None
    true: bool = False
    reach: bool = False
    bypass: bool = False
    close: bool = False
    pace: Annotated[str | None, one_of("walk", "run", "sprint", bare=True)] = None
    """How fast to close. Giving it implies `close`."""

    @property
    def range_in_cells(self) -> float | None:
        """It is None if there is no `range`, or one that is no distance, such as `any` or `short`."""
        return float(self.range.cells) if self.range and self.range.cells else None

    @property
    def closes(self) -> bool:
        return self.close or self.pace is not None


class AttackResult(Result, frozen=True):
    received: int
    competent: bool
    hindrance: int
    cover: Literal["improved", "none"]


def declare_attack(step: Step, who: Combatant, targets: Many, weapon: Weapon) -> tuple[Sentence, str]:
    """Judges an attack and counts it. Returns its wording and its working, for the caller to log."""
    if who.kind == "object":
        require_creature(who, "attack")
    if who.defeated:
        step.ruling(f"{who.name} is defeated", who)
    note_attack(step, who)
    notes: list[str] = []
    for target in targets.members:
        if target.id == who.id:
            raise Invalid(f"{who.name} is the attacker. Name someone else as the target")
        if target.kind == "event":
            raise Impossible(f"{target.name} is an event and cannot be attacked")
        step.attacks_made += 1
        melee = Melee(melee_received(step.fight, target))
        if weapon.ranged:
            notes.append(
                require_shot(step, who, target, weapon.range, true=weapon.true, remedy=_remedy(step, who, weapon))
            )
        else:
            _require_contact(step, who, target, weapon)
            melee = judge_melee(step, who, target, reach=weapon.reach, bypass=weapon.bypass)
            notes += melee.notes
            if step.mode.cell(target):
                notes.append(cover_note(step.fight, target))
        if fort := _fortification(step, who, target):
            notes.append(f"{fort.name} is Fortified: improved cover")
        step.report(AttackResult(melee.received, melee.competent, melee.hindrance, "improved" if fort else "none"))
    verb = "shoots at" if weapon.ranged else "attacks"
    text = f"{who.name} {verb} " + names_of(targets.members, if_unseen=f"Something unseen {verb} ")
    return text + (f" with {step.action}" if step.action else ""), clauses(*dict.fromkeys(notes))


def _remedy(step: Step, who: Combatant, weapon: Weapon) -> str:
    """Closing is proposed where there is a map, or where the game has a rule of its own for melee."""
    is_judged = step.mode.has_map or (step.game.measures.contact and not weapon.ranged)
    return "close" if is_judged and who.is_standing and not weapon.closes else ""


def is_in_reach(step: Step, who: Combatant, target: Combatant, weapon: Weapon) -> bool:
    """Whether distance and sight allow the attack. `who` may stand somewhere other than where the fight has them."""
    if not is_measured(step, who, target):
        return True
    trial = Rehearsal(step, step.fight)
    if weapon.ranged:
        return not measure_shot(trial, who, target, weapon.range, true=weapon.true).objection
    return not _why_no_contact(trial, who, target, weapon)


def _require_contact(step: Step, who: Combatant, target: Combatant, weapon: Weapon) -> None:
    if step.is_reach_checked or not is_measured(step, who, target):
        return
    expect_separation(step, who, target)
    if not step.mode.has_map and (gap := recorded(step, who, target)):
        step.expect_distance(float(gap.cells))
    if objection := _why_no_contact(step, who, target, weapon):
        object_to_distance(step, objection, who, target, _remedy(step, who, weapon))
        if not step.outlook.distance:
            step.expect(away="out of reach")
    else:
        step.expect(away="in reach")


def _why_no_contact(step: Step, who: Combatant, target: Combatant, weapon: Weapon) -> str:
    """Says why the two cannot fight hand to hand, or returns "" if they can."""
    fight, mode, measures = step.fight, step.mode, step.game.measures
    if (mode.zone(who), mode.feature(who)) != (mode.zone(target), mode.feature(target)):
        where = f"{who.name} is at {fight.position(who)} and {target.name} at {fight.position(target)}"
        return f"{ONE_PLACE.marked('Melee needs one place')}, but {where}: move first, or say ranged"
    if measures.contact:
        return measures.contact(fight, who, target)
    if mode.zone(who):
        return ""
    reach = weapon.range
    if reach is None or reach.is_band_only:
        name, cells = ("a Reach weapon", Fraction(REACH_CELLS)) if weapon.reach else ("melee", Fraction(1))
        reach = Distance(name, cells * measures.scale.metres(fight), cells)
    objection = measure_shot(step, who, target, reach, true=weapon.true).objection
    if objection or weapon.true or not mode.cell(who):
        return objection
    if can_touch(board_of(fight), space_of(who).block, space_of(target).block):
        return ""
    return f"A window is between {who.name} and {target.name}: move round it, or say ranged"


def _fortification(step: Step, who: Combatant, target: Combatant) -> Feature | None:
    """The Fortified feature that shelters the target, unless the attacker is inside it too."""
    shelter = step.mode.feature(target)
    return shelter if shelter and shelter.fortified and who.feature != shelter.id else None


def attack_without_roll(step: Step, who: Combatant, target: Many, weapon: Weapon) -> None:
    text, working = declare_attack(step, who, target, weapon)
    step.remember(targets=tuple(each.id for each in target.members), is_area=False)
    step.log("attack", text, who, working=working)
    claim(step, (Claim(each.id, who.id) for each in target.members))
