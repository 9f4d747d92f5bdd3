"""Wounding and healing. Anyone with hit points, or without the full sheet, is handed to the shared rules."""

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Many, Roll
from tracker.core.commands.command import command
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Hint, Suggestion
from tracker.core.dice.notation import Notation, read_notation
from tracker.core.event import Figures
from tracker.core.fight import Fight, Seat
from tracker.core.game import share_of_hit_points
from tracker.core.structs import replace
from tracker.core.words import clauses, listing
from tracker.games.common.combat import hit_points
from tracker.games.common.combat.damage import Damage, resistance_working, taken
from tracker.games.saga.body import DEATH, FATIGUE_WORDS, Wounds, healed, hurt
from tracker.games.saga.further_wounds import FurtherWounds
from tracker.games.saga.house_rules import DEATH_OFFERS_DEFEAT, HEALING
from tracker.games.saga.sheet import set_wounds, sheet_of, takes_wounds

LEAST_HEALTH = 0.01
"""The share of health of someone who is past their Health but alive. They can still act, so they are not down."""


class WoundChange(Result, frozen=True):
    amount: int
    wound_total: int
    dying: int
    dead: bool


class Consequence(hit_points.Wounding, frozen=True):
    grave: bool = False
    fatigue: bool = False


def health(fight: Fight, who: Combatant) -> float | None:
    if not takes_wounds(fight, who):
        return share_of_hit_points(fight, who)
    sheet = sheet_of(fight, who)
    return 0 if sheet.wounds.is_dead else max(1 - sheet.wounds.total / sheet.health, LEAST_HEALTH)


def change_in_words(old: Wounds, new: Wounds, most: int) -> str:
    dying = f", Dying {old.dying} → {new.dying}" if old.dying != new.dying else ""
    return f"{old.total} → {new.total}/{most}{dying}"


def announce_death(step: Step, who: Combatant, old: Wounds) -> None:
    """Says so and offers `defeat` if they have died since their wounds were `old`."""
    if sheet_of(step.fight, who).wounds.is_dead and not (old.is_dead or who.defeated):
        working = clauses(f"{DEATH} Dying is death", DEATH_OFFERS_DEFEAT.marked("defeat is your call"))
        step.log("wound", f"{who.name} is dead", who, working=working)
        step.offers.append(Suggestion("defeat", (who.name,)))


def _consequence_in_words(old: Wounds, new: Wounds) -> str:
    amount = new.total - old.total
    if not amount:
        return "no damage"
    if new.fatigue > old.fatigue:
        return f"{amount} Fatigue"
    return f"a Grave Wound of {amount}" if new.grave != old.grave else f"a Wound of {amount}"


def _take_consequence(step: Step, who: Combatant, damage: Damage, given: Consequence) -> None:
    sheet = sheet_of(step.fight, who)
    old, amount = sheet.wounds, taken(sheet, damage)
    is_fatigue = given.fatigue or all(type_ in FATIGUE_WORDS for type_, part in damage.items() if part)
    new = hurt(old, amount, sheet.health, is_fatigue=is_fatigue, is_grave=given.grave)
    set_wounds(step, who, new)
    step.remember(targets=tuple(each for each in step.fight.latest.targets if each != who.id))
    step.log(
        "wound",
        f"{who.name} takes {_consequence_in_words(old, new)}",
        who,
        readout=change_in_words(old, new, sheet.health),
        working=clauses(
            resistance_working(sheet, damage),
            "the Grave Wound table is yours to roll on" if new.grave != old.grave else "",
        ),
        if_closed=f"{who.name} is {'wounded' if amount else 'not hurt'}",
        figures=Figures(wounds=amount, harm=amount),
    )
    announce_death(step, who, old)
    step.report(WoundChange(amount, new.total, new.dying, new.is_dead))


def _report_only_for_one(step: Step, who: Many) -> None:
    if who.plural:
        step.results.discard(hit_points.HitPointChange)
        step.results.discard(WoundChange)


def _wound_all(step: Step, who: Many, dice: Notation, given: Consequence) -> None:
    dealt = given.damage(step, dice, who)
    for each in who.members:
        if takes_wounds(step.fight, each):
            _take_consequence(step, each, dealt, given)
        else:
            hit_points.lose_hit_points(step, each, dealt)
    _report_only_for_one(step, who)


@command(
    "Deal a Wound or Fatigue",
    "wound Brigand 4",
    "wound Brigand 3 type=fat",
    "wound Brigand 4 grave",
    key="w",
    rights="trusted",
)
def wound(step: Step, who: Many, n: Roll, *, given: Consequence, then: FurtherWounds = ()) -> None:
    """Armour is not taken off, but resistances to `type` are. `type=fat` or `fatigue` makes it Fatigue. A Wound is
    Grave if you say so, or if the Wound Total reaches Health. Someone with hit points loses those instead.
    `then` deals further Wounds, one after another: `then=4,9g` is a Wound of 4 and a Grave one of 9."""
    _wound_all(step, who, n, given)
    for each in then:
        _wound_all(step, who, read_notation(str(each.amount), step.game.dice), replace(given, grave=each.is_grave))


@command(
    "Wound the target of the latest attack",
    "damage Brigand 4",
    key="d",
    subject=hit_points.latest_targets,
    rights="trusted",
)
def damage(step: Step, who: Many, n: Roll, *, given: Consequence) -> None:
    """The same as `wound`, except that its key fills in the latest attack's target."""
    _wound_all(step, who, n, given)


def _lower_total(step: Step, who: Combatant, amount: int) -> None:
    sheet = sheet_of(step.fight, who)
    old, new = sheet.wounds, healed(sheet.wounds, amount)
    set_wounds(step, who, new)
    step.log(
        "wound",
        f"{who.name} heals {old.total - new.total}",
        who,
        readout=change_in_words(old, new, sheet.health),
        working=clauses(
            HEALING.marked("Fatigue goes first, and Grave Wounds last"),
            f"still Dying {new.dying}, until you set dying=0" if new.dying else "",
            hit_points.still_out(who),
        ),
        if_closed=f"{who.name} is healed",
        figures=Figures(healed=old.total - new.total),
    )
    step.report(WoundChange(amount, new.total, new.dying, new.is_dead))


@command("Lower the Wound Total, or give hit points back", "heal Mira 3", "heal Mira 1d10", key="h", rights="trusted")
def heal(step: Step, who: Many, n: Roll) -> None:
    """Fatigue goes first, then Wounds, then Grave Wounds. Dying stays until `set WHO dying=0`, and someone who is
    defeated stays so until `revive`."""
    amount = max(hit_points.roll_amount(step, n, "healing", who).value, 0)
    for each in who.members:
        if takes_wounds(step.fight, each):
            _lower_total(step, each, amount)
        else:
            hit_points.regain_hit_points(step, each, amount)
    _report_only_for_one(step, who)


def hint(fight: Fight, player: Seat | None) -> Hint | None:
    if player:
        return None
    dead = [who.name for who in fight.combatants.values() if not who.defeated and fight.sheets[who.id].is_down()]
    if dead and not fight.latest.targets:
        return Hint("defeat", f"to take {listing(dead)} out of the fight")
    return hit_points.hint(fight, player)
