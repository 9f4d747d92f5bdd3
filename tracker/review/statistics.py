"""What each combatant did, and how each side's strength went. Undone actions do not count."""

from collections.abc import Callable
from datetime import datetime
from itertools import pairwise

from msgspec import Struct, field

from tracker.core.event import Event, Figures
from tracker.core.fight import Combatant, Fight, Id
from tracker.core.game import Game
from tracker.review.replay import Replay
from tracker.visibility.secrets import CONDITIONS

BREAK = 600
"""A longer gap between entries, in seconds, is a break from the game and is nobody's turn."""
MOST_ROUNDS = 40
"""A longer fight is sampled."""


class Tally(Struct):
    name: str = ""
    side: str = ""
    spent: float | None = 0
    wounds: float | None = 0
    """Both are None for a foe whose exact state the seat could not know."""
    checks: int = 0
    passed: int = 0
    failed: int = 0
    rolled: float = field(default=0, name="dots")
    expected: float = 0
    turns: int = 0
    seconds_a_turn: float | None = None


class Strength(Struct):
    """In unhurt combatants: one who has lost half their dice or hit points counts a half."""

    round: int
    """As it ended. Round 0 is the moment that the fight started."""
    entry: int
    party: float
    foes: float


class Statistics(Struct):
    combatants: list[Tally]
    strength: list[Strength]


def _share(fight: Fight, game: Game, who: Combatant) -> float:
    share = CONDITIONS[who.condition] if who.condition else game.health(fight, who)
    return 1 if share is None else share


def _strength(replay: Replay, number: int, entry: int, known: dict[Id, Combatant]) -> Strength:
    fight, sides = replay.fight_at(entry), [0.0, 0.0]
    known.update(fight.combatants)
    for who in fight.combatants.values():
        sides[who.side == "foe"] += _share(fight, replay.game, who) if who.is_standing else 0
    return Strength(number, entry, round(sides[0], 2), round(sides[1], 2))


def _round_ends(replay: Replay) -> list[tuple[int, int]]:
    standing = [entry for entry in replay.standing() if entry.round]
    ends = [(entry.round, entry.n) for entry, after in pairwise(standing) if after.round != entry.round]
    ends = ends[:: len(ends) // MOST_ROUNDS + 1]
    return [(0, standing[0].n), *ends, (standing[-1].round, standing[-1].n)] if standing else []


def _add(tally: Tally, event: Event, was: bool | None) -> None:
    figures = event.figures
    tally.spent = (tally.spent or 0) + figures.paid
    tally.wounds = (tally.wounds or 0) + figures.wounds
    tally.rolled += figures.rolled
    tally.expected += figures.expected
    tally.turns += figures.turns
    if figures.checks or figures.rerolled:
        tally.checks += figures.checks
        was = was if figures.rerolled else None
        tally.passed += (event.success is True) - (was is True)
        tally.failed += (event.success is False) - (was is False)


def statistics(replay: Replay) -> Statistics:
    tallies: dict[Id, Tally] = {}
    seconds: dict[Id, float] = {}
    passing: dict[Id, bool | None] = {}
    last_named: dict[Id, int] = {}
    active = when = None
    for entry in replay.standing():
        now = datetime.fromisoformat(entry.time)
        if active and when and 0 <= (gap := (now - when).total_seconds()) <= BREAK:
            seconds[active] = seconds.get(active, 0) + gap
        when = now
        for event in entry.events:
            active = (
                None if event.topic == "round" else event.about[0] if event.figures.turns and event.about else active
            )
            last_named |= dict.fromkeys(event.about[:1], entry.n)
            if event.figures != Figures() and event.about:
                who = event.about[0]
                _add(tallies.setdefault(who, Tally()), event, passing.get(who))
                if event.figures.checks or event.figures.rerolled:
                    passing[who] = event.success
    known: dict[Id, Combatant] = {}
    strength = [_strength(replay, *end, known) for end in _round_ends(replay)]
    known.update(replay.last.combatants)
    for key in (tallies.keys() | known.keys()) & last_named.keys() - replay.last.combatants.keys():
        then = replay.fight_at(last_named[key]).combatants.get(key) or replay.fight_at(
            last_named[key] - 1
        ).combatants.get(key)
        known |= {key: then} if then else {}
    rows = []
    for key, each in sorted(known.items()):
        if key in tallies or each.kind is None:
            rows.append(tally := tallies.get(key, Tally()))
            tally.name, tally.side = each.name, each.side
            if each.condition:
                tally.spent = tally.wounds = None
            tally.seconds_a_turn = round(seconds.get(key, 0) / tally.turns, 1) if tally.turns else None
    return Statistics(rows, strength)


def table_of(found: Statistics, game: Game) -> list[list[str]]:
    """As text, headings first. A column that this game has no use for is left out."""
    columns: dict[str, Callable[[Tally], str]] = {
        "Spent": lambda row: f"{row.spent:g}" if row.spent else "",
        "Wounds": lambda row: f"{row.wounds:g}" if row.wounds else "",
        "Checks": lambda row: str(row.checks or ""),
        "Passed": lambda row: f"{row.passed} of {row.passed + row.failed}" if row.passed + row.failed else "",
        game.roll_unit: lambda row: f"{row.rolled:g}" if row.expected else "",
        "Expected": lambda row: f"{row.expected:.1f}" if row.expected else "",
        "Turns": lambda row: str(row.turns or ""),
        "A turn": lambda row: "{}:{:02}".format(*divmod(round(row.seconds_a_turn or 0), 60)) if row.turns else "",
    }
    used = {title: cell for title, cell in columns.items() if any(map(cell, found.combatants))}
    return [["Name", *used], *([row.name, *(cell(row) or "–" for cell in used.values())] for row in found.combatants)]
