"""The few moments on which a fight turned, each in a plain sentence."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.game import Game
from tracker.core.state import Id
from tracker.review.harm import Fall, HarmDone, HarmLog
from tracker.review.statistics import Strength

MOST_POINTS = 6
PointKind = Literal["first blood", "biggest blow", "down", "up", "leader", "lead", "last foe"]


class TurningPoint(Struct, frozen=True):
    kind: PointKind
    entry: int
    round: int
    text: str


def turning_points(
    log: HarmLog, strength: Sequence[Strength], people: Mapping[Id, Combatant], game: Game, last_foe: Fall | None
) -> list[TurningPoint]:
    """Picks the weightiest moments, and lists them in the order that they happened.

    `last_foe` is the fall that won the fight for the party, if one did.
    """
    creatures = {key: who for key, who in people.items() if who.kind is None}
    blows = [each for each in log.blows if each.victim in creatures]
    falls = [each for each in log.falls if each.who in creatures]
    finder = _Finder(blows, falls, people, game)
    party = list(finder.falls_in_the_party())
    leader = list(finder.leaders_fall())
    weightiest_first = [*finder.great_blows(), *party[:2], *leader, *_last_change_of_lead(strength), *party[2:]]
    if last_foe and all(each.entry != last_foe.entry for each in leader):
        weightiest_first.append(finder.last_foe(last_foe))
    return sorted(weightiest_first[:MOST_POINTS], key=lambda point: point.entry)


class _Finder(Struct, frozen=True):
    blows: list[HarmDone]
    falls: list[Fall]
    people: Mapping[Id, Combatant]
    game: Game

    def _blow_in_words(self, blow: HarmDone) -> str:
        victim, by = self.people[blow.victim].name, self.people.get(blow.by or 0)
        if blow.amount is None:
            return f"{by.name} wounds {victim}" if by else f"{victim} is wounded"
        harm = self.game.harm_in_words(self.people[blow.victim], blow.amount)
        return f"{by.name} deals {harm} to {victim}" if by else f"{victim} takes {harm}"

    def _falls_to(self, fall: Fall) -> str:
        by = self.people.get(fall.by or 0)
        return f"falls to {by.name}" if by and by.id != fall.who else "falls"

    def great_blows(self) -> Iterator[TurningPoint]:
        """Harm that was entered before the start with no attack behind it is an old injury, and not a blow."""
        blows = [each for each in self.blows if each.round or each.by]
        if not blows:
            return
        first, biggest = blows[0], max(blows, key=lambda blow: blow.amount or 0)
        yield TurningPoint("first blood", first.entry, first.round, f"First blood: {self._blow_in_words(first)}.")
        if biggest is not first:
            name = "The biggest blow" if all(each.amount for each in blows) else "The biggest known blow"
            yield TurningPoint("biggest blow", biggest.entry, biggest.round, f"{name}: {self._blow_in_words(biggest)}.")

    def falls_in_the_party(self) -> Iterator[TurningPoint]:
        for fall in self.falls:
            who = self.people[fall.who]
            if who.side == "pc" and fall.is_recovery:
                yield TurningPoint("up", fall.entry, fall.round, f"{who.name} is back in the fight.")
            elif who.side == "pc":
                yield TurningPoint("down", fall.entry, fall.round, f"{who.name} {self._falls_to(fall)}.")

    def _leader(self) -> tuple[Combatant, str] | None:
        """Finds the one foe of several who has the most hit points, or else who dealt the most harm."""
        foes = [who for who in self.people.values() if who.side == "foe" and who.kind is None]
        if len(foes) < 2:
            return None
        dealt = dict.fromkeys((who.id for who in foes), 0)
        for blow in self.blows:
            if blow.by in dealt:
                dealt[blow.by] += blow.amount or 0
        toughness = {who.id: who.hp.most if who.hp else 0 for who in foes}
        for measure, title in ((toughness, "the toughest foe"), (dealt, "the foe who did the most harm")):
            first, second, *_ = sorted(measure, key=lambda key: -measure[key])
            if measure[first] > measure[second]:
                return self.people[first], title
        return None

    def leaders_fall(self) -> Iterator[TurningPoint]:
        if found := self._leader():
            who, title = found
            for fall in [each for each in self.falls if each.who == who.id and not each.is_recovery][-1:]:
                yield TurningPoint("leader", fall.entry, fall.round, f"{who.name}, {title}, {self._falls_to(fall)}.")

    def last_foe(self, fall: Fall) -> TurningPoint:
        text = f"{self.people[fall.who].name}, the last foe standing, {self._falls_to(fall)}."
        return TurningPoint("last foe", fall.entry, fall.round, text)


def _last_change_of_lead(strength: Sequence[Strength]) -> list[TurningPoint]:
    """The side that has kept the greater share of its strength leads."""
    changes, leading = [], ""
    most_party = most_foes = 0.0
    for each in strength:
        most_party, most_foes = max(most_party, each.party), max(most_foes, each.foes)
        margin = each.party * most_foes - each.foes * most_party
        if not margin:
            continue
        leader = "the party takes" if margin > 0 else "the foes take"
        if leading and leader != leading:
            changes.append(TurningPoint("lead", each.entry, each.round, f"The fight turns: {leader} the lead."))
        leading = leader
    return changes[-1:]
