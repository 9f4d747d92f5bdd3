"""One fight in brief: how it came out, who dealt and took what, and where it turned."""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from tracker.core.fight import Combatant, Id, Turns
from tracker.core.structs import replace
from tracker.core.words import count, listing
from tracker.review.chapters import Chapter
from tracker.review.replay import Replay
from tracker.review.statistics import FightRecord, Statistics, Tally
from tracker.review.turning_points import TurningPoint, turning_points

MOST_NAMES = 8
Verdict = Literal["party", "foes", "nobody", "ended", "unfinished", "not started"]
"""Who won. "nobody" is for both sides falling, and "ended" for a fight that was ended with both standing."""


class Outcome(Struct, frozen=True):
    verdict: Verdict
    rounds: int
    fallen_party: tuple[str, ...]
    fallen_foes: tuple[str, ...]
    """The names of those who were down or defeated at the end."""
    earlier: "tuple[Outcome, ...]" = ()
    """If `start` followed `end`, the fight has several parts. These are the outcomes of all but the last."""

    @property
    def headline(self) -> str:
        if not self.earlier:
            return self._verdict_in_words()
        return " ".join(f"Part {n}: {each._verdict_in_words()}" for n, each in enumerate((*self.earlier, self), 1))

    def _verdict_in_words(self) -> str:
        rounds = count(self.rounds, "round")
        in_rounds = f" in {rounds}" if self.rounds else ""
        return {
            "party": f"The party won{in_rounds}.",
            "foes": f"The foes won{in_rounds}.",
            "nobody": f"Both sides fell{in_rounds}.",
            "ended": f"The fight ended after {rounds}, with neither side beaten.",
            "unfinished": f"The fight is unfinished, in round {self.rounds}.",
            "not started": "The fight has not started.",
        }[self.verdict]

    @property
    def losses(self) -> list[tuple[str, str]]:
        """For each side that lost anyone, the words that introduce them, and their names."""
        sides = (("The party lost", self.fallen_party), ("The foes lost", self.fallen_foes))
        return [(side, _some_of(names)) for side, names in sides if names]

    @property
    def text(self) -> str:
        """The headline, and then who fell."""
        return " ".join([self.headline, *(f"{side} {names}." for side, names in self.losses)])


def _some_of(names: tuple[str, ...]) -> str:
    if len(names) <= MOST_NAMES:
        return listing(names)
    return listing([*names[: MOST_NAMES - 1], f"{len(names) - MOST_NAMES + 1} others"])


class FightSummary(Struct, frozen=True):
    chapter: Chapter
    outcome: Outcome
    statistics: Statistics
    """Each tally has what they `dealt`, took (`wounds`) and `healed`, and their `defeats`."""
    turning_points: list[TurningPoint]
    people: Mapping[Id, Combatant]
    """Everyone who took part, as they last were."""
    restarts: list[int]
    """The entries in which it started again after `end`."""

    @property
    def harm(self) -> list[Tally]:
        """Those who had a part in the harm: the party first, and on each side whoever dealt most."""
        tallies = self.statistics.combatants
        if not any(map(_has_known_harm, tallies)):
            return []
        # A foe whose wounds the seat could not know may have had a part.
        involved = (each for each in tallies if each.wounds is None or _has_known_harm(each))
        return sorted(involved, key=lambda each: (each.side == "foe", -(each.dealt or 0), -each.hits))

    def with_part(self, name: str, entry: int) -> str:
        """Adds to a round's name which part the entry is in, if it is not the first. Each part has a round 1."""
        earlier = bisect_right(self.restarts, entry)
        return f"{name} (part {earlier + 1})" if earlier else name


def _has_known_harm(tally: Tally) -> bool:
    return any((tally.hits, tally.wounds, tally.healed, tally.defeats))


def summary(replay: Replay, chapter: Chapter) -> FightSummary:
    record = FightRecord(replay, chapter)
    rounds = [entry for entry in chapter.not_undone(replay) if any(event.topic == "round" for event in entry.events)]
    restarts = [now.n for was, now in pairwise(rounds) if now.round == 1 and replay.fight_at(was.n).turns.ended]
    outcome = _outcome(replay, chapter, record, [entry.n for entry in rounds], restarts)
    found = record.statistics
    points = turning_points(record.harm, found.strength, record.people, chapter.game, is_won=outcome.verdict == "party")
    return FightSummary(chapter, outcome, found, points, record.people, restarts)


def _outcome(replay: Replay, chapter: Chapter, record: FightRecord, rounds: list[int], restarts: list[int]) -> Outcome:
    """`rounds` are the entries that began a round or ended the fight.

    Each part is judged at its `end`, so that the healing and tidying that follow do not change it.
    """
    parts: list[Outcome] = []
    out_before: set[Id] = set()
    for restart in [*restarts, None]:
        final, last = (replay.fight_before(restart), restart - 1) if restart else (chapter.final, chapter.last)
        fight = final
        if final.turns.ended and (ends := [n for n in rounds if n <= last]):
            fight, last = replay.fight_at(ends[-1]), ends[-1]
        is_down = {each.who: not each.is_recovery for each in record.harm.falls if each.entry <= last}
        out = {key for key in record.people if key not in fight.combatants and is_down.get(key)}
        out |= {key for key in fight.combatants if chapter.game.is_out(fight, key)}
        # A GM often marks the last foes as defeated only after ending the fight.
        out |= {key for key, who in final.combatants.items() if who.defeated}
        present = [
            who for key, who in record.people.items() if who.kind is None and (key in out or key in fight.combatants)
        ]
        fighting = [who for who in present if who.id not in out & out_before]
        fallen_party = tuple(who.name for who in present if who.id in out and who.is_in_party)
        fallen_foes = tuple(who.name for who in present if who.id in out and not who.is_in_party)
        parts.append(Outcome(_verdict(fighting, out, final.turns), final.turns.round, fallen_party, fallen_foes))
        out_before = out
    return replace(parts[-1], earlier=tuple(parts[:-1]))


def _verdict(people: list[Combatant], out: set[Id], turns: Turns) -> Verdict:
    party, foes = [who for who in people if who.is_in_party], [who for who in people if not who.is_in_party]
    is_party_beaten, are_foes_beaten = (bool(side) and all(who.id in out for who in side) for side in (party, foes))
    if is_party_beaten:
        return "nobody" if are_foes_beaten else "foes"
    if are_foes_beaten:
        return "party"
    if turns.ended:
        return "ended"
    return "unfinished" if turns.round else "not started"
