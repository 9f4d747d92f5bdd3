"""Numbering copies. No number is used twice, and secret copies count apart so that they leave no gap.

`tracker.visibility.numbering` later swaps these numbers, so that players meet the copies in order.
"""

from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.step import Step
from tracker.core.event import names_of
from tracker.core.fight import Fight
from tracker.core.house_rules import FOG_OF_WAR
from tracker.core.names import called, claim, require_free, taken_names
from tracker.core.spelling import COPY, fold
from tracker.core.structs import replace
from tracker.core.words import quote


def stem(name: str) -> str:
    """The name without a copy's number."""
    copy = COPY.fullmatch(name)
    return copy[1] if copy else name


def number_of(name: str) -> int:
    """A copy's public number, or 0 if the name has none."""
    copy = COPY.fullmatch(name)
    return int(copy[2]) if copy and copy[2].isdigit() else 0


def series_of(name: str) -> str:
    """The key in `Counters` of the series that the name belongs to."""
    copy = COPY.fullmatch(name)
    return fold(_series(stem(name), secret=bool(copy and not copy[2].isdigit())))


def is_numbered_on_sight(fight: Fight) -> bool:
    """Numbers are swapped only where there are players to keep them from."""
    return FOG_OF_WAR.of(fight) != "off" or any(not seat.gm for seat in fight.seats.values())


def has_own_number(fight: Fight, name: str) -> bool:
    """Whether a name that is about to be added has a number that continues no series, as "Agent 47" does."""
    return number_of(name) not in (0, fight.counters.copies.get(series_of(name), 0) + 1)


def _is_known(fight: Fight, who: Combatant) -> bool:
    """An older save has no `met` marks, so whoever is in plain sight counts too."""
    return is_numbered_on_sight(fight) and not who.secret and (who.met or not fight.is_hidden(who))


def latest_copy(fight: Fight, name: str) -> Combatant | None:
    copies = (who for who in reversed(fight.combatants.values()) if fold(stem(who.name)) == fold(name))
    return next(copies, None)


def _series(name: str, *, secret: bool) -> str:
    return f"{name} s" if secret else f"{name} "


def _record_number(step: Step, series: str, number: int) -> None:
    counters = step.fight.counters
    highest = max(number, counters.copies.get(fold(series), 0))
    step.update(counters=replace(counters, copies={**counters.copies, fold(series): highest}))


def _next_names(step: Step, series: str, amount: int) -> list[str]:
    taken = taken_names(step.fight)
    number, names = step.fight.counters.copies.get(fold(series), 0), list[str]()
    while len(names) < amount:
        number += 1
        if fold(f"{series}{number}") not in taken:
            names.append(f"{series}{number}")
    claim(names[-1], step.fight)
    _record_number(step, series, number)
    return names


def number_afresh(step: Step) -> None:
    """Forgets the numbers of the copies that have left. Where some remain, a newcomer of their name is still numbered.

    Players meet copies in order, so where there are players a series goes on after its last remaining copy.
    """
    counters, people = step.fight.counters, step.fight.combatants.values()
    remaining = [who for who in people if COPY.fullmatch(who.name) and series_of(who.name) in counters.copies]
    copies = dict.fromkeys((series_of(who.name) for who in remaining), 0)
    met: dict[str, int] = {}
    if is_numbered_on_sight(step.fight):
        for who in remaining:
            series = series_of(who.name)
            number = min(number_of(who.name), counters.copies[series])
            copies[series] = max(copies[series], number)
            met[series] = max(met.get(series, 0), number if _is_known(step.fight, who) else 0)
    step.update(counters=replace(counters, copies=copies, met=met))


def name_copies(step: Step, name: str, amount: int, *, secret: bool) -> list[str]:
    """Chooses names for newcomers. If someone already has the bare name, they are given a number first.

    A secret newcomer never causes a visible combatant to be renamed, since players would notice. Nor does any
    other newcomer, until the players meet them.
    """
    holder, copy = called(name, step.fight), COPY.fullmatch(name)
    lone = holder if isinstance(holder, Combatant) else None
    if lone and copy:
        raise Invalid(f"There is already a {lone.name}. For the next copy: add {quote(copy[1])}")
    if lone and not secret and lone.id in step.before.combatants and _is_known(step.before, lone):
        _record_number(step, _series(lone.name, secret=False), 1)
    elif lone and (lone.secret or not secret):
        (numbered,) = _next_names(step, _series(lone.name, secret=lone.secret), 1)
        step.change(lone, name=numbered)
        step.log("roster", f"{lone.name} is now {numbered}", lone)
        if lone.secret and not secret:
            # A number on the newcomer would tell the players that there is another.
            holder = lone = None
    series = _series(name, secret=secret)
    if amount > 1 or lone or fold(series) in step.fight.counters.copies:
        return _next_names(step, series, amount)
    require_free(name, holder)
    if copy and copy[2].isdigit() and len(copy[2]) < 7:
        _record_number(step, _series(copy[1], secret=False), int(copy[2]))
    return [name]


def reveal(step: Step, who: Combatant) -> Combatant:
    """Makes a combatant known to the players. A secret copy takes the next public number."""
    name, copy = who.name, COPY.fullmatch(who.name)
    if who.secret and copy and copy[2].startswith("s"):
        (name,) = name_copies(step, copy[1], 1, secret=False)
    revealed = step.change(who, secret=False, ambush=False, name=name, met=who.met and name == who.name)
    working = f"was {who.name}" if name != who.name else ""
    step.log("roster", names_of([revealed]) + " is revealed", working=working, introduces=True)
    return revealed
