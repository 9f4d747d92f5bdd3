"""What each combatant did, and how each side's strength went. Undone actions do not count."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import pairwise

from msgspec import Struct, field

from tracker.core.combatant import Combatant
from tracker.core.event import Event, Figures
from tracker.core.fight import Fight
from tracker.core.game import Game
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.review.chapters import Chapter, covered
from tracker.review.harm import HarmLog
from tracker.review.parts import Part, part_at, parts_of, restarts_in
from tracker.review.replay import Replay
from tracker.store.format import Entry
from tracker.visibility.secrets import HEALTH_WORDS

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
    dealt: float | None = 0
    """The harm that they did. It is None if some of it went to a foe whose exact state the seat could not know."""
    hits: int = 0
    """How many times they harmed someone."""
    defeats: int = 0
    """How many opponents they brought down."""
    healed: float | None = 0
    """The health that they got back."""


class Strength(Struct, omit_defaults=True):
    """Each side's strength in unhurt combatants. One who has lost half their dice or hit points counts as a half."""

    round: int
    """The round that had just ended. Round 0 is the moment that the fight started."""
    entry: int
    party: float
    foes: float
    part: int = 1
    """It goes up, and the rounds begin again from 1, each time that `start` follows `end`."""

    @property
    def label(self) -> str:
        """The round's name on a chart."""
        return f"R{self.round}" if self.round else "Start"


class FightStatistics(Struct):
    fight: int
    title: str
    game: str
    first_entry: int
    last_entry: int
    rounds: int
    combatants: list[Tally]
    strength: list[Strength]


class Statistics(Struct):
    combatants: list[Tally]
    strength: list[Strength]
    """Over several fights, it is that of the last."""
    fights: list[FightStatistics] = field(default_factory=list)


def _health(fight: Fight, game: Game, who: Combatant) -> float:
    """Returns the share of their health that someone has left, estimated if the seat knows only a word for it."""
    share = HEALTH_WORDS[who.condition] if who.condition else game.health(fight, who)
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


def _with_parts(strength: list[Strength], parts: Sequence[Part]) -> list[Strength]:
    restarts = restarts_in(parts)
    return [replace(each, part=part_at(restarts, each.entry)) for each in strength]


def _round_ends(entries: Iterable[Entry]) -> list[tuple[int, int]]:
    """Lists the rounds to chart, each with its last entry. The start of the fight comes first, as round 0."""
    not_undone = [entry for entry in entries if entry.round]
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

    def add_harm(self, log: HarmLog) -> None:
        for blow in log.blows:
            if blow.by:
                tally = self.tallies[blow.by]
                tally.dealt = _known_sum([tally.dealt, blow.amount])
                tally.hits += 1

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
        tally.healed = (tally.healed or 0) + figures.healed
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
            tally.spent = tally.wounds = tally.healed = None
        if tally.turns:
            tally.seconds_a_turn = round(self._seconds[who.id] / tally.turns, 1)
        return tally


def _count_outcome(tally: Tally, success: bool | None, amount: int) -> None:
    """Counts a pass or a failure. A check with no number to meet is neither."""
    if success is True:
        tally.passed += amount
    elif success is False:
        tally.failed += amount


class FightRecord:
    """All that is added up of one fight. It leaves out the entries that are in none of the parts."""

    def __init__(self, replay: Replay, chapter: Chapter, parts: Sequence[Part]) -> None:
        self.parts = parts
        not_undone, final = chapter.not_undone(replay), parts[-1].final
        entries = [entry for entry in not_undone if any(part.holds(entry.n) for part in parts)]
        self.harm = HarmLog(replay, not_undone, parts)
        self.totals = _Totals()
        for entry in entries:
            self.totals.add(entry)
        self.totals.add_harm(self.harm)
        strength = []
        charted: dict[Id, Combatant] = {}
        for round_number, n in _round_ends(entries):
            fight = replay.fight_at(n)
            strength.append(_strength(fight, chapter.game, round_number, n))
            charted.update(fight.combatants)
        everyone = {**charted, **final.combatants, **self._removed(replay, final, charted)}
        self.people = dict(sorted(everyone.items()))
        """Everyone who took part, as they last were."""
        for fall in self.harm.falls:
            who, by = self.people.get(fall.who), self.people.get(fall.by or 0)
            if who and by and who.kind is None and by.opposes(who):
                self.totals.tallies[by.id].defeats += 1
        # An object or an event is listed only if it has figures.
        listed = [who for key, who in self.people.items() if key in self.totals.tallies or who.kind is None]
        self.tallies = {who.id: self.totals.finished_tally(who) for who in listed}
        self.statistics = Statistics(list(self.tallies.values()), _with_parts(strength, parts))

    def _removed(self, replay: Replay, final: Fight, charted: Mapping[Id, Combatant]) -> dict[Id, Combatant]:
        """Finds those who left before the end, each as they were when the log last named them."""
        found = {}
        for key in {*self.totals.tallies, *charted}:
            if key in final.combatants or key not in self.totals.last_entry:
                continue
            n = self.totals.last_entry[key]
            # If that entry removed them, they are only in the fight before it.
            if who := replay.fight_at(n).combatants.get(key) or replay.fight_at(n - 1).combatants.get(key):
                found[key] = who
        return found


def _known_sum(amounts: Iterable[float | None]) -> float | None:
    listed = list(amounts)
    return None if None in listed else sum(filter(None, listed))


def _summed(tallies: Sequence[Tally]) -> Tally:
    """Adds up one combatant's tallies from several fights."""
    turns = sum(each.turns for each in tallies)
    seconds = sum(each.turns * (each.seconds_a_turn or 0) for each in tallies)
    return Tally(
        name=tallies[-1].name,
        side=tallies[-1].side,
        spent=_known_sum(each.spent for each in tallies),
        wounds=_known_sum(each.wounds for each in tallies),
        checks=sum(each.checks for each in tallies),
        passed=sum(each.passed for each in tallies),
        failed=sum(each.failed for each in tallies),
        rolled=sum(each.rolled for each in tallies),
        expected=sum(each.expected for each in tallies),
        turns=turns,
        seconds_a_turn=round(seconds / turns, 1) if turns else None,
        dealt=_known_sum(each.dealt for each in tallies),
        hits=sum(each.hits for each in tallies),
        defeats=sum(each.defeats for each in tallies),
        healed=_known_sum(each.healed for each in tallies),
    )


def _is_lone_fight(replay: Replay) -> bool:
    """Whether the log has neither `fight` nor `rest`, and so may come from a script that predates both."""
    if replay.last.setup.earlier_fights:
        return False
    lines = (replay.save.entries[replay.source(entry.n) - 1].line for entry in replay.not_undone())
    commands = (replay.game.command(line.partition(" ")[0]) for line in lines)
    return not any(command and command.verb == "rest" for command in commands)


def _run_on(replay: Replay, chapter: Chapter, record: FightRecord, fights: list[FightStatistics]) -> Statistics:
    """Counts past `end` in the figures that the first release gave, since scripts may rely on them."""
    whole = FightRecord(replay, chapter, [Part(chapter.first, chapter.last, chapter.final)])
    tallies = []
    for key, tally in whole.tallies.items():
        own = record.tallies.get(key, Tally())
        tallies.append(replace(tally, dealt=own.dealt, hits=own.hits, defeats=own.defeats, healed=own.healed))
    return Statistics(tallies, _with_parts(whole.statistics.strength, record.parts), fights)


def statistics(replay: Replay) -> Statistics:
    """Works out the totals over the fights that are covered, along with each fight's own."""
    tallies: dict[Id, list[Tally]] = {}
    fights = []
    for chapter in covered(replay):
        parts = parts_of(replay, chapter)
        record = FightRecord(replay, chapter, parts)
        for key, tally in record.tallies.items():
            tallies.setdefault(key, []).append(tally)
        found, rounds = record.statistics, chapter.final.turns.round
        fights.append(
            FightStatistics(
                chapter.number,
                chapter.title,
                chapter.game.name,
                chapter.first,
                chapter.last,
                rounds,
                found.combatants,
                found.strength,
            )
        )
    if chapter.final.turns.ended and _is_lone_fight(replay):
        return _run_on(replay, chapter, record, fights)
    return Statistics([_summed(each) for _, each in sorted(tallies.items())], fights[-1].strength, fights)
