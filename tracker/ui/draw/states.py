"""How combatants are faring, in little room: their gauges and effects, singly or as a squad."""

from collections import Counter
from collections.abc import Sequence

from tracker.core.combatant import Combatant
from tracker.core.fight import Effect, Fight
from tracker.core.game import NO_HEALTH, UNHURT
from tracker.core.words import Line, Span, count
from tracker.ui.draw.text import joined
from tracker.ui.draw.view import View

WHOLE, HURT, DOWN, OUT = ("■", "ready"), ("▪", "warning"), ("□", "wounded"), ("×", "muted")
MOST_MARKS = 10
"""A larger squad has its members counted, and not drawn one by one."""


def is_hurt(view: View, who: Combatant) -> bool:
    if who.is_closed:
        return who.condition not in (UNHURT, NO_HEALTH)
    health = view.game.health(view.fight, who)
    return health is not None and health < 1


def _mark(view: View, who: Combatant) -> Span:
    if who.defeated:
        return OUT
    if not is_hurt(view, who):
        return WHOLE
    return HURT if who.is_closed or view.game.health(view.fight, who) else DOWN


def squad_gauge(view: View, members: Sequence[Combatant]) -> Line:
    """Draws a mark for each member: unhurt, hurt, with nothing left, or defeated."""
    marks = [_mark(view, who) for who in members]
    if len(marks) <= MOST_MARKS:
        return marks
    counts = Counter(marks)
    return [(f"{counts[mark]}{mark[0]}", mark[1]) for mark in (WHOLE, HURT, DOWN) if counts[mark]]


def _effect(effect: Effect, who: Combatant, *, is_brief: bool) -> Line:
    """A bare number is the effect's value, and its turns are always in brackets with their unit."""
    line = [(effect.shown_label, "held" if effect.holder == who.id else "effect")]
    if effect.timing and (turns := effect.timing.turns):
        line.append((f" ({turns}t)" if is_brief else f" ({count(turns, 'turn')})", "muted"))
    return line


def states(fight: Fight, who: Combatant, *, is_brief: bool = False) -> Line:
    found: list[Line] = [[("defeated", "muted")]] if who.defeated else []
    if who.id in fight.turns.delayed:
        found.append([("delayed", "warning")])
    if who.up:
        found.append([(f"↑{who.up}", "muted")])
    found += (_effect(effect, who, is_brief=is_brief) for effect in fight.effects_of(who))
    return joined(found, ", ")


def squad_states(fight: Fight, standing: Sequence[Combatant]) -> Line:
    """Lists the members' effects. One that only some of them have says how many."""
    found: list[Line] = []
    if any(who.id in fight.turns.delayed for who in standing):
        found.append([("delayed", "warning")])
    labels = (dict.fromkeys(effect.shown_label for effect in fight.effects_of(who)) for who in standing)
    for label, bearers in Counter(label for own in labels for label in own).items():
        found.append([(label, "effect"), (f" ×{bearers}" if bearers < len(standing) else "", "muted")])
    return joined(found, ", ")


def squad_place(fight: Fight, standing: Sequence[Combatant]) -> str:
    """Names the place where most of them are, and counts the other places."""
    places = Counter(filter(None, map(fight.position, standing)))
    if not places:
        return ""
    [(commonest, _)] = places.most_common(1)
    return f"{commonest} +{len(places) - 1}" if len(places) > 1 else commonest
