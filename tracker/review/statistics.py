"""What each combatant did, and how each side's strength went. Undone actions do not count."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import datetime
from itertools import pairwise

from msgspec import Struct, field

from tracker.core.event import Event, Figures
from tracker.core.fight import Combatant, Fight, Id
from tracker.core.game import Game
from tracker.review.replay import Replay
from tracker.store.format import Entry
from tracker.visibility.secrets import CONDITIONS

BREAK = 600
"""A longer gap between entries, in seconds, is a break from the game and is nobody's turn."""
MOST_ROUNDS = 40
"""A fight with more rounds than this is sampled."""


class Tally(Struct):
    """One combatant's totals. The field names here and below are public, as the JSON of `tracker stats`."""

    name: str = ""
    side: str = ""
    spent: float | None = 0
    wounds: float | None = 0
    """`spent` and `wounds` are None for a foe whose exact state the seat could not know."""
    checks: int = 0
    passed: int = 0
    failed: int = 0
    rolled: float = field(default=0, name="dots")
    expected: float = 0
    turns: int = 0
    seconds_a_turn: float | None = None


class Strength(Struct):
    """Each side's strength in unhurt combatants. One who has lost half their dice or hit points counts as a half."""

    round: int
    """The round that had just ended. Round 0 is the moment that the fight started."""
    entry: int
    party: float
    foes: float

    @property
    def label(self) -> str:
        """The round's name on a chart."""
        return f"R{self.round}" if self.round else "Start"


class Statistics(Struct):
    combatants: list[Tally]
    strength: list[Strength]


def _health(fight: Fight, game: Game, who: Combatant) -> float:
    """Returns the share of their health that someone has left, estimated if the seat knows only a word for it."""
    share = CONDITIONS[who.condition] if who.condition else game.health(fight, who)
    return 1 if share is None else share


def _strength(fight: Fight, game: Game, round_number: int, entry: int) -> Strength:
    party = foes = 0.0
    for who in fight.combatants.values():
        if not who.is_standing:
            continue
        if who.side == "foe":
            foes += _health(fight, game, who)
        else:
            party += _health(fight, game, who)
    return Strength(round_number, entry, round(party, 2), round(foes, 2))


def _round_ends(replay: Replay) -> list[tuple[int, int]]:
    """Lists the rounds to chart, each with its last entry. The start of the fight comes first, as round 0."""
    not_undone = [entry for entry in replay.not_undone() if entry.round]
    if not not_undone:
        return []
    ends = [(entry.round, entry.n) for entry, after in pairwise(not_undone) if after.round != entry.round]
    sampled = ends[:: len(ends) // MOST_ROUNDS + 1]
    return [(0, not_undone[0].n), *sampled, (not_undone[-1].round, not_undone[-1].n)]


class _Totals:
    """Adds up a log, one entry at a time."""

    def __init__(self) -> None:
        self.tallies: dict[Id, Tally] = defaultdict(Tally)
        self.last_entry: dict[Id, int] = {}
        """The last entry in which each combatant was an event's first participant."""
        self._seconds: dict[Id, float] = defaultdict(float)
        self._last_success: dict[Id, bool | None] = {}
        self._acting: tuple[Id, ...] = ()
        self._time: datetime | None = None

    def add(self, entry: Entry) -> None:
        self._add_time(datetime.fromisoformat(entry.time))
        for event in entry.events:
            if event.topic == "round":
                self._acting = ()
            elif event.figures.turns and event.about:
                # A squad's turn counts, with its whole length, for each member who takes it.
                self._acting = event.about
                for key in event.about:
                    self.tallies[key].turns += event.figures.turns
                    self.last_entry[key] = entry.n
            if event.about:
                self.last_entry[event.about[0]] = entry.n
                if event.figures != Figures():
                    self._add_figures(event.about[0], event)

    def _add_time(self, now: datetime) -> None:
        """Counts the time since the previous entry towards whoever had the turn, unless it was a break."""
        if self._acting and self._time:
            gap = (now - self._time).total_seconds()
            if 0 <= gap <= BREAK:
                for key in self._acting:
                    self._seconds[key] += gap
        self._time = now

    def _add_figures(self, who: Id, event: Event) -> None:
        tally, figures = self.tallies[who], event.figures
        tally.spent = (tally.spent or 0) + figures.paid
        tally.wounds = (tally.wounds or 0) + figures.wounds
        tally.rolled += figures.rolled
        tally.expected += figures.expected
        if figures.checks or figures.rerolled:
            tally.checks += figures.checks
            if figures.rerolled:
                # A reroll's outcome replaces that of the check before it.
                _count_outcome(tally, self._last_success.get(who), -1)
            _count_outcome(tally, event.success, 1)
            self._last_success[who] = event.success

    def finished_tally(self, who: Combatant) -> Tally:
        """Returns a combatant's tally, with their name and the mean length of their turns filled in."""
        tally = self.tallies[who.id]
        tally.name, tally.side = who.name, who.side
        if who.condition:
            tally.spent = tally.wounds = None
        if tally.turns:
            tally.seconds_a_turn = round(self._seconds[who.id] / tally.turns, 1)
        return tally


def _count_outcome(tally: Tally, success: bool | None, amount: int) -> None:
    """Counts a pass or a failure. A check with no number to meet is neither."""
    if success is True:
        tally.passed += amount
    elif success is False:
        tally.failed += amount


def _removed(replay: Replay, totals: _Totals, charted: Mapping[Id, Combatant]) -> dict[Id, Combatant]:
    """Finds those who left before the end, each as they were when the log last named them."""
    found = {}
    for key in {*totals.tallies, *charted}:
        if key in replay.last.combatants or key not in totals.last_entry:
            continue
        n = totals.last_entry[key]
        # If that entry removed them, they are only in the fight before it.
        if who := replay.fight_at(n).combatants.get(key) or replay.fight_at(n - 1).combatants.get(key):
            found[key] = who
    return found


def statistics(replay: Replay) -> Statistics:
    """Works out a fight's statistics. An object or an event is listed only if it has figures."""
    totals = _Totals()
    for entry in replay.not_undone():
        totals.add(entry)
    strength = []
    charted: dict[Id, Combatant] = {}
    for round_number, n in _round_ends(replay):
        fight = replay.fight_at(n)
        strength.append(_strength(fight, replay.game, round_number, n))
        charted.update(fight.combatants)
    everyone = {**charted, **replay.last.combatants, **_removed(replay, totals, charted)}
    listed = [who for key, who in sorted(everyone.items()) if key in totals.tallies or who.kind is None]
    return Statistics([totals.finished_tally(who) for who in listed], strength)


def _minutes_and_seconds(time: float) -> str:
    minutes, seconds = divmod(round(time), 60)
    return f"{minutes}:{seconds:02}"


def table_of(found: Statistics, game: Game) -> list[list[str]]:
    """Returns the tallies as rows of text, headings first. A column that would be empty is left out."""
    columns: dict[str, Callable[[Tally], str]] = {
        "Spent": lambda row: f"{row.spent:g}" if row.spent else "",
        "Wounds": lambda row: f"{row.wounds:g}" if row.wounds else "",
        "Checks": lambda row: str(row.checks or ""),
        "Passed": lambda row: f"{row.passed} of {row.passed + row.failed}" if row.passed + row.failed else "",
        game.roll_unit: lambda row: f"{row.rolled:g}" if row.expected else "",
        "Expected": lambda row: f"{row.expected:.1f}" if row.expected else "",
        "Turns": lambda row: str(row.turns or ""),
        "A turn": lambda row: _minutes_and_seconds(row.seconds_a_turn or 0) if row.turns else "",
    }
    used = {title: cell for title, cell in columns.items() if any(map(cell, found.combatants))}
    rows = [[tally.name, *(cell(tally) or "–" for cell in used.values())] for tally in found.combatants]
    return [["Name", *used], *rows]
