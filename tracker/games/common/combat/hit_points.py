"""Hit points, for every game that has no dice body."""

from typing import Annotated

from tracker.core.commands.arguments import Count, Many
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.reading import read_number
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Hint
from tracker.core.event import Figures
from tracker.core.fight import Combatant, Fight, HitPoints, Seat
from tracker.core.words import Line, count, listing, quote

BAR = 5
MARKS = {"■": "ready", "□": "wounded"}


def _read_health(text: str, context: Context) -> tuple[int, int | None]:
    now, slash, most = text.partition("/")
    if slash and read_number(now) > read_number(most):
        raise Invalid(f"{now} is more than the maximum of {most}")
    return read_number(now), read_number(most) if slash else None


Health = Annotated[tuple[int, int | None], Kind("N[/MAX]", _read_health)]


def with_hit_points(old: HitPoints | None, health: Health) -> HitPoints:
    """Applies `hp=`. If that gives no maximum, the old one stays unless the new value is higher."""
    now, most = health
    if most is None:
        most = max(now, old.most) if old else now
    return HitPoints(now, most)


def gauge(fight: Fight, who: Combatant) -> Line:
    return _bar(who.hp, BAR) if who.hp else []


def _bar(hp: HitPoints, width: int) -> Line:
    # Neither a scratch nor the last hit point may round away.
    full = width if hp.now == hp.most else min(width - 1, -(-hp.now * width // hp.most))
    return [("■" * full, "ready"), ("□" * (width - full), "wounded"), (f" {hp.now}/{hp.most}", "")]


def readout(who: Combatant) -> list[Line]:
    return [[("Hit points ", "muted"), *_bar(who.hp, 20)]] if who.hp else []


def change_hit_points(step: Step, who: Combatant, by: int) -> None:
    hp = step.now(who).hp
    if hp is None:
        raise Impossible(f"{who.name} has no hit points. Give some: set {quote(who.name)} hp=10")
    now = min(max(hp.now + by, 0), hp.most)
    step.change(who, hp=HitPoints(now, hp.most))
    if who.id in step.fight.latest.targets:
        step.remember(targets=tuple(each for each in step.fight.latest.targets if each != who.id))
    step.log(
        "wound",
        f"{who.name} {'loses' if by < 0 else 'regains'} {count(abs(now - hp.now), 'hit point')}",
        who,
        readout=f"{hp.now} → {now}/{hp.most}",
        working="none left: defeat is your call" if not now else "",
        if_closed=f"{who.name} is {'wounded' if by < 0 else 'healed'}",
        figures=Figures(wounds=hp.now - now) if by < 0 else Figures(healed=now - hp.now),
    )


@command("Take hit points away", "wound Brigand 4", key="w")
def wound(step: Step, who: Many, n: Count) -> None:
    """They stop at 0. Defeat is the GM's call."""
    for each in who.members:
        change_hit_points(step, each, -n)


def _targets(fight: Fight, selected: Combatant | None) -> list[Combatant]:
    return [fight.combatants[each] for each in fight.latest.targets if each in fight.combatants]


@command("Wound the target of the latest attack", "damage Brigand 4", key="d", subject=_targets)
def damage(step: Step, who: Many, n: Count) -> None:
    """The same as `wound`, but its key fills in the target where that one fills in the selection."""
    for each in who.members:
        change_hit_points(step, each, -n)


def hint(fight: Fight, player: Seat | None) -> Hint | None:
    targets = _targets(fight, None)
    if player or not targets:
        return None
    return Hint(damage.verb, f"to wound {listing(who.name for who in targets)}", condition="If it hits")


@command("Give hit points back", "heal Mira 3", key="h")
def heal(step: Step, who: Many, n: Count) -> None:
    """They stop at the maximum."""
    for each in who.members:
        change_hit_points(step, each, n)
