"""One fight in brief: how it came out, who dealt and took what, and where it turned."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight, Turns
from tracker.core.game import Games
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.words import count, listing
from tracker.review.chapters import Chapter
from tracker.review.harm import Fall
from tracker.review.parts import Part, parts_of, restarts_in, with_part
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
    """The names of those who fell in this fight, and were still down or defeated at its end."""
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
        return with_part(name, self.restarts, entry)


def _has_known_harm(tally: Tally) -> bool:
    return any((tally.hits, tally.wounds, tally.healed, tally.defeats))


def summary(replay: Replay, chapter: Chapter) -> FightSummary:
    parts = parts_of(replay, chapter)
    record = FightRecord(replay, chapter, parts)
    outcome = _outcome(replay, chapter, record, parts)
    found = record.statistics
    last_foe = _fall_of_last_foe(replay, record) if outcome.verdict == "party" else None
    points = turning_points(record.harm, found.strength, record.people, chapter.game, last_foe)
    return FightSummary(chapter, outcome, found, points, record.people, restarts_in(parts))


def _out_of(fight: Fight, games: Games) -> set[Id]:
    game = games[fight.setup.game]
    return {key for key in fight.combatants if game.is_out(fight, key)}


def _fall_of_last_foe(replay: Replay, record: FightRecord) -> Fall | None:
    """Returns None if the last foe to fall left another standing, who later got away."""
    foes = {key for key, who in record.people.items() if who.side == "foe" and who.kind is None}
    falls = [each for each in record.harm.falls if each.who in foes and not each.is_recovery]
    if not falls:
        return None
    fight = replay.fight_at(falls[-1].entry)
    standing = foes.intersection(fight.combatants) - _out_of(fight, replay.games)
    return None if standing else falls[-1]


def _out_on_arrival(replay: Replay, chapter: Chapter, record: FightRecord) -> set[Id]:
    """Finds those who were down before this fight. One of the party may have been imported so from another save."""
    strength = record.statistics.strength
    at_start = replay.fight_at(strength[0].entry) if strength else chapter.final
    out = {key for key in _out_of(at_start, replay.games) if at_start.combatants[key].is_in_party}
    if chapter.first > 1:
        out |= _out_of(replay.fight_before(chapter.first), replay.games)
    return out


def _outcome(replay: Replay, chapter: Chapter, record: FightRecord, parts: Sequence[Part]) -> Outcome:
    """Whoever was already out as a part began has no share in its verdict, unless they got up and fell again."""
    outcomes: list[Outcome] = []
    lost: set[Id] = set()
    out_before = _out_on_arrival(replay, chapter, record)
    for part in parts:
        fight, falls = part.final, [each for each in record.harm.falls if each.entry <= part.last]
        is_down = {each.who: not each.is_recovery for each in falls}
        out = _out_of(fight, replay.games) | {key for key in is_down if key not in fight.combatants and is_down[key]}
        fell = {each.who for each in falls if part.holds(each.entry) and not each.is_recovery}
        still_out = (out & out_before) - fell
        lost = (lost & out) | (out - still_out)
        present = [
            who for key, who in record.people.items() if who.kind is None and (key in out or key in fight.combatants)
        ]
        fighting = [who for who in present if who.id not in still_out]
        fallen_party = tuple(who.name for who in present if who.id in lost and who.is_in_party)
        fallen_foes = tuple(who.name for who in present if who.id in lost and not who.is_in_party)
        verdict = _verdict(fighting, out, fight.turns)
        if verdict in ("party", "foes") and _are_both_sides_out(present, out):
            verdict = "nobody"
        outcomes.append(Outcome(verdict, fight.turns.round, fallen_party, fallen_foes))
        out_before = out
    return replace(outcomes[-1], earlier=tuple(outcomes[:-1]))


def _are_both_sides_out(people: list[Combatant], out: set[Id]) -> bool:
    """A side with nobody standing has not won, even if it was out before the fighting began."""
    return len({who.is_in_party for who in people}) == 2 and all(who.id in out for who in people)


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
