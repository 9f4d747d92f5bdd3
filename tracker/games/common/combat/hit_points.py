"""Hit points, for any combatant that has them."""

from tracker.core.combatant import Combatant, HitPoints
from tracker.core.commands.arguments import Many, Roll
from tracker.core.commands.command import Options, command
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Hint
from tracker.core.dice.notation import Notation
from tracker.core.dice.totals import Total
from tracker.core.event import Figures, names_of
from tracker.core.fight import Fight, Seat
from tracker.core.structs import replace
from tracker.core.words import Line, clauses, count, excerpt, listing, quote
from tracker.games.common.combat.damage import Damage, DamageType, halved, resistance_working, taken, typed
from tracker.games.common.session.rolls import shown

BAR = 5
MARKS = {"■": "ready", "□": "wounded"}


def gauge(fight: Fight, who: Combatant) -> Line:
    return _hit_point_bar(who.hp, BAR) if who.hp else []


def brief_gauge(fight: Fight, who: Combatant) -> Line:
    return [(_written(who.hp), "")] if who.hp else []


def brief_pips(mark: str, number: int) -> str:
    """Writes a run of one mark, as a count if that is shorter."""
    return f"{number}{mark}" if number > 2 else mark * number


def bar(left: int, most: int, width: int) -> Line:
    # Neither a scratch nor the last point may round away.
    full = width if left == most else min(width - 1, -(-left * width // most))
    return [("■" * full, "ready"), ("□" * (width - full), "wounded")]


def _hit_point_bar(hp: HitPoints, width: int) -> Line:
    return [*bar(hp.now, hp.most, width), (f" {_written(hp)}", "")]


def readout(who: Combatant) -> list[Line]:
    return [[("Hit points ", "muted"), *_hit_point_bar(who.hp, 20)]] if who.hp else []


def _written(hp: HitPoints) -> str:
    return f"{hp.now}/{hp.most}" + (f"+{hp.temp}" if hp.temp else "")


def after_damage(hp: HitPoints, amount: int) -> HitPoints:
    """Temporary points go first."""
    absorbed = min(amount, hp.temp)
    return HitPoints(max(hp.now - (amount - absorbed), 0), hp.most, hp.temp - absorbed)


class HitPointChange(Result, frozen=True):
    amount: int
    over: int
    """The part of the amount that went past 0, or past the maximum."""


def _hit_points_of(step: Step, who: Combatant) -> HitPoints:
    hp = step.now(who).hp
    if hp is None:
        raise Impossible(f"{who.name} has no hit points. Give some: set {quote(who.name)} hp=10")
    if who.id in step.fight.latest.targets:
        step.remember(targets=tuple(each for each in step.fight.latest.targets if each != who.id))
    return hp


def lose_hit_points(step: Step, who: Combatant, damage: Damage) -> None:
    old, sheet = _hit_points_of(step, who), step.fight.sheets[who.id]
    amount = taken(sheet, damage)
    new = after_damage(old, amount)
    over = max(amount - old.now - old.temp, 0)
    step.change(who, hp=new)
    working = clauses(
        resistance_working(sheet, damage),
        f"{old.temp - new.temp} from temporary points" if old.temp > new.temp else "",
        f"{over} over" if over else "",
        "none left: defeat is your call" if not (new.now or who.defeated) else "",
    )
    step.log(
        "wound",
        f"{who.name} takes {amount} damage",
        who,
        readout=f"{old.now} → {_written(new)}",
        working=working,
        if_closed=f"{who.name} is {'wounded' if amount else 'not hurt'}",
        figures=Figures(wounds=old.now - new.now, harm=amount),
    )
    step.report(HitPointChange(amount, over))


def regain_hit_points(step: Step, who: Combatant, amount: int) -> None:
    old = _hit_points_of(step, who)
    new = replace(old, now=min(old.now + amount, old.most))
    gained = new.now - old.now
    step.change(who, hp=new)
    step.log(
        "wound",
        f"{who.name} regains {count(gained, 'hit point')}",
        who,
        readout=f"{old.now} → {_written(new)}",
        working=clauses(f"{amount - gained} over the maximum" if amount > gained else "", still_out(who)),
        if_closed=f"{who.name} is healed",
        figures=Figures(healed=gained),
    )
    step.report(HitPointChange(amount, amount - gained))


def still_out(who: Combatant) -> str:
    """Healing does not undo a defeat, and the log says so."""
    return f"still out of the fight: revive {quote(who.name)}" if who.defeated else ""


def roll_amount(step: Step, dice: Notation, what: str, people: Many) -> Total:
    """Rolls once for everyone. A plain number is not logged, and must be at least 1."""
    text = f"{dice.text} {what} for " + names_of(people.members)
    rolled = step.total(dice, str(text))
    if dice.has_dice:
        step.log("roll", text, **shown(rolled))
    elif rolled.value < 1:
        raise Invalid(f"{excerpt(dice.text)} is too low: give 1 or more")
    return rolled


class Wounding(Options, frozen=True):
    type_: DamageType | None = None
    half: bool = False

    def damage(self, step: Step, dice: Notation, people: Many) -> Damage:
        damage = typed(roll_amount(step, dice, "damage", people).by_type, self.type_)
        if not self.half:
            return damage
        half = halved(damage)
        text = f"Half of {sum(damage.values())} is {sum(half.values())} for " + names_of(people.members)
        step.log("dice", text)
        return half


def _wound_all(step: Step, who: Many, dice: Notation, wounding: Wounding) -> None:
    damage = wounding.damage(step, dice, who)
    for each in who.members:
        lose_hit_points(step, each, damage)
    if who.plural:
        step.results.discard(HitPointChange)


@command("Take hit points away", "wound Brigand 4", "wound Brigand 2d6+1 type=fire half", key="w", rights="trusted")
def wound(step: Step, who: Many, n: Roll, *, wounding: Wounding) -> None:
    """Dice are rolled once for all who are named. `half` halves the damage, and then each one's resistances
    apply. Temporary points go first. Hit points stop at 0, and defeat is the GM's call."""
    _wound_all(step, who, n, wounding)


def latest_targets(fight: Fight, selected: Combatant | None) -> list[Combatant]:
    return [fight.combatants[each] for each in fight.latest.targets if each in fight.combatants]


@command("Wound the target of the latest attack", "damage Brigand 4", key="d", subject=latest_targets, rights="trusted")
def damage(step: Step, who: Many, n: Roll, *, wounding: Wounding) -> None:
    """The same as `wound`, except that its key fills in the latest attack's target."""
    _wound_all(step, who, n, wounding)


def hint(fight: Fight, player: Seat | None) -> Hint | None:
    targets = latest_targets(fight, None)
    if player or not targets:
        return None
    return Hint(damage.verb, f"to wound {listing(who.name for who in targets)}", condition="If it hits")


@command("Give hit points back", "heal Mira 3", "heal Mira 2d4+2", key="h", rights="trusted")
def heal(step: Step, who: Many, n: Roll) -> None:
    """They stop at the maximum. Someone who is defeated stays so until `revive`."""
    amount = max(roll_amount(step, n, "healing", who).value, 0)
    for each in who.members:
        regain_hit_points(step, each, amount)
    if who.plural:
        step.results.discard(HitPointChange)
