"""Renumbers copies as players first see them, so that no name tells of a copy that they have not met."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterator, Sequence
from itertools import count

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.copies import is_numbered_on_sight, number_of, series_of, stem
from tracker.core.fight import Fight, Squad
from tracker.core.house_rules import FOG_OF_WAR
from tracker.core.names import squad_called, taken_names
from tracker.core.spelling import fold
from tracker.core.squads import is_default_name
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.visibility.events import Change


def number_on_sight(step: Step, change: Change, added_alone: Container[Id]) -> None:
    """Marks those who are now seen as met, and gives them the players' next numbers.

    One who was `added_alone` needs no number if the players have met no other.
    """
    before, counters = change.before, step.fight.counters
    was_hidden, hidden = (set.intersection(*each.values()) for each in (change.was_hidden, change.is_hidden))
    not_met = (key for key, who in step.fight.combatants.items() if not who.met)
    if _is_up_to_date(change) and hidden.issuperset(not_met):
        return
    sighted = _in_order_met(step.fight, before, was_hidden - hidden)
    by_series: dict[str, list[Combatant]] = defaultdict(list)
    for who in step.fight.combatants.values():
        by_series[series_of(who.name)].append(who)
    for key in counters.copies:
        series = _Series(step, key, by_series[key])
        series.catch_up(before, was_hidden if is_numbered_on_sight(before) else hidden)
        series.meet(hidden, added_alone, sighted)
        series.update_fight()
    people = step.fight.combatants.values()
    step.put_all([replace(who, met=True) for who in people if not (who.met or who.id in hidden)])
    for squad in step.fight.squads.values():
        if _is_met(step.fight, squad) and squad.id in before.squads and not _is_met(before, squad):
            _name_squad(step, step.now(squad), may_fill_gap=is_numbered_on_sight(before))


def _in_order_met(fight: Fight, before: Fight, keys: Container[Id]) -> list[Id]:
    """Orders the copies who have come into view with a number that they already had.

    Under fog that is turn order. Without it, it is the order of adding, so that a script's names keep their meaning.
    """
    people = fight.combatants.values() if FOG_OF_WAR.of(fight) == "off" else fight.roster()
    return [who.id for who in people if who.id in keys and number_of(before.combatants[who.id].name)]


def _is_up_to_date(change: Change) -> bool:
    """Whether every series is being followed, and the change has neither made a copy nor unmade a meeting."""
    before, after = change.before, change.after
    if after.counters.copies != before.counters.copies or after.counters.met.keys() != after.counters.copies.keys():
        return False
    return all(who.met == before.combatants.get(key, who).met for key, who in after.combatants.items())


class _Series:
    """The copies of one creature, and how many of them the players have met."""

    def __init__(self, step: Step, key: str, members: list[Combatant]) -> None:
        self.step, self.key = step, key
        self.members = {who.id: who for who in members}
        self.highest_met = step.fight.counters.met.get(key, 0)
        self.highest = step.fight.counters.copies[key]

    def catch_up(self, before: Fight, was_hidden: Container[Id]) -> None:
        """Takes in what happened before numbers were being swapped, and any meeting that has been taken back."""
        as_they_were = [before.combatants[key] for key in self.members if key in before.combatants]
        if self.key in self.step.fight.counters.met:
            no_longer_met = (who for who in as_they_were if who.met and not self.members[who.id].met)
            self.highest_met = min([self.highest_met, *(n - 1 for who in no_longer_met if (n := number_of(who.name)))])
            return
        known = [who for who in as_they_were if who.met or who.id not in was_hidden]
        if len(known) == len(as_they_were):
            self.highest_met = before.counters.copies.get(self.key, 0)
        elif not is_numbered_on_sight(before):
            known = [who for who in as_they_were if who.met]
        for who in known:
            self.members[who.id] = replace(self.members[who.id], met=True)

    def meet(self, hidden: Container[Id], added_alone: Container[Id], sighted: Sequence[Id]) -> None:
        everyone = self.members.values()
        numbered = [who for who in everyone if 0 < number_of(who.name) <= self.highest]
        met_numbers = (number_of(who.name) for who in numbered if who.met and who.id not in hidden)
        self.highest_met = max([self.highest_met, *met_numbers])
        not_met = sorted((who for who in numbered if not who.met), key=lambda who: number_of(who.name))
        seen = [who for who in not_met if who.id not in hidden]
        if not seen:
            return
        if all(who.id in sighted for who in seen):
            seen.sort(key=lambda who: sighted.index(who.id))
        lone = [who for who in everyone if who.met and not who.secret and not number_of(who.name)]
        first, taken = seen[0], taken_names(self.step.fight)
        is_only_one = len(seen) == 1 and not self.highest_met and fold(stem(first.name)) not in taken
        if is_only_one and first.id in added_alone and number_of(first.name) > 1:
            self.members[first.id] = replace(first, name=stem(first.name))
            return
        numbers = self._free_numbers(taken - {fold(who.name) for who in not_met})
        for who in (*lone, *seen):
            self.highest_met = next(numbers)
            self._give(who, self.highest_met)
        self._displace([who for who in not_met if who.id in hidden], taken, [*lone, *seen])

    def _displace(self, hidden: list[Combatant], taken: set[str], met: Collection[Combatant]) -> None:
        """Whoever had one of the numbers that were just given out takes one that was given up, or else a new one."""
        given = {number_of(self.members[who.id].name) for who in met}
        numbers = self._free_numbers(taken - {fold(who.name) for who in met})
        for who in hidden:
            if number_of(who.name) in given:
                self._give(who, next(numbers))

    def _free_numbers(self, taken: Container[str]) -> Iterator[int]:
        return (number for number in count(self.highest_met + 1) if f"{self.key}{number}" not in taken)

    def _give(self, who: Combatant, number: int) -> None:
        if number != number_of(who.name):
            self.members[who.id] = replace(who, name=f"{stem(who.name)} {number}")
        self.highest = max(self.highest, number)

    def update_fight(self) -> None:
        step, old = self.step, self.step.fight.counters
        step.put_all([who for who in self.members.values() if who is not step.now(who)])
        if (old.met.get(self.key), old.copies[self.key]) != (self.highest_met, self.highest):
            met, copies = old.met | {self.key: self.highest_met}, old.copies | {self.key: self.highest}
            step.update(counters=replace(old, met=met, copies=copies))


def _is_met(fight: Fight, squad: Squad) -> bool:
    return squad.is_known(lambda key: key in fight.combatants and fight.combatants[key].met)


def _name_squad(step: Step, squad: Squad, *, may_fill_gap: bool) -> None:
    """Swaps a name such as "Orcs 2" for the first of its series that players have not heard."""
    base = stem(squad.name)
    if not is_default_name(base, step.fight.members_of(squad)):
        return
    for number in range(1, number_of(squad.name)):
        name = base if number == 1 else f"{base} {number}"
        holder = squad_called(name, step.fight)
        if holder and not _is_met(step.fight, holder):
            step.put_all([replace(squad, name=holder.name), replace(holder, name=squad.name)])
            return
        if may_fill_gap and fold(name) not in taken_names(step.fight):
            step.put(replace(squad, name=name))
            return
