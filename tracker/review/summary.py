"""One fight in brief: how it came out, who dealt and took what, and where it turned."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from tracker.core.fight import Combatant, Id
from tracker.core.words import count, listing
from tracker.review.chapters import Chapter
from tracker.review.replay import Replay
from tracker.review.statistics import FightRecord, Statistics, harm_table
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

    @property
    def headline(self) -> str:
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
    def text(self) -> str:
        """The headline, and then who fell."""
        sides = (("The party lost", self.fallen_party), ("The foes lost", self.fallen_foes))
        return " ".join([self.headline, *(f"{side} {_some_of(names)}." for side, names in sides if names)])


def _some_of(names: tuple[str, ...]) -> str:
    if len(names) <= MOST_NAMES:
        return listing(names)
    return listing([*names[: MOST_NAMES - 1], f"{len(names) - MOST_NAMES + 1} others"])


class Summary(Struct, frozen=True):
    chapter: Chapter
    outcome: Outcome
    statistics: Statistics
    """Each tally has what they `dealt`, took (`wounds`) and `healed`, and their `defeats`."""
    turning_points: list[TurningPoint]
    people: Mapping[Id, Combatant]
    """Everyone who took part, as they last were."""

    @property
    def harm_table(self) -> list[list[str]]:
        """Who dealt and took what, as rows of text with the headings first. It is empty if nobody did."""
        return harm_table(self.statistics, self.chapter.game)


def summary(replay: Replay, chapter: Chapter) -> Summary:
    record = FightRecord(replay, chapter)
    outcome = _outcome(replay, chapter, record)
    found = record.statistics
    points = turning_points(record.harm, found.strength, record.people, chapter.game, is_won=outcome.verdict == "party")
    return Summary(chapter, outcome, found, points, record.people)


def _outcome(replay: Replay, chapter: Chapter, record: FightRecord) -> Outcome:
    """It is judged at `end`, so that the healing and tidying that follow do not change it."""
    final = chapter.final
    ends = [entry.n for entry in chapter.not_undone(replay) if any(event.topic == "round" for event in entry.events)]
    fight, last = (replay.fight_at(ends[-1]), ends[-1]) if final.turns.ended and ends else (final, chapter.last)
    is_down = {each.who: not each.is_recovery for each in record.harm.falls if each.entry <= last}
    out = {key for key in record.people if key not in fight.combatants and is_down.get(key)}
    out |= {key for key in fight.combatants if chapter.game.is_out(fight, key)}
    # A GM often marks the last foes as defeated only after ending the fight.
    out |= {key for key, who in final.combatants.items() if who.defeated}
    present = [
        who for key, who in record.people.items() if who.kind is None and (key in out or key in fight.combatants)
    ]
    party, foes = [who for who in present if who.side != "foe"], [who for who in present if who.side == "foe"]
    is_party_beaten, are_foes_beaten = (bool(side) and all(who.id in out for who in side) for side in (party, foes))
    verdict: Verdict
    if is_party_beaten:
        verdict = "nobody" if are_foes_beaten else "foes"
    elif are_foes_beaten:
        verdict = "party"
    elif final.turns.ended:
        verdict = "ended"
    else:
        verdict = "unfinished" if final.turns.round else "not started"
    fallen_party, fallen_foes = (tuple(who.name for who in side if who.id in out) for side in (party, foes))
    return Outcome(verdict, final.turns.round, fallen_party, fallen_foes)
