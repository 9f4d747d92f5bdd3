"""Verbs for whatever a combatant counts: spell slots, legendary actions, arrows or death saves."""

from typing import Annotated, Literal

from msgspec import Struct

from tracker.core import limits
from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Actors, Count, Many, new_name, one_of, subjects, whole
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.reading import read_number
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.counters import RECHARGE_SIDES, put_counter, set_left
from tracker.core.names import find
from tracker.core.sheet import SheetCounter
from tracker.core.structs import replace
from tracker.core.words import quote

MOST_COUNTERS = 100


def _counter_names(context: Context) -> list[str]:
    sheets = (context.fight.sheets[who.id] for who in subjects(context))
    return [*dict.fromkeys(each.name for sheet in sheets for each in sheet.counters)]


COUNTER_NAME = new_name("NAME", _counter_names)
CounterName = Annotated[str, COUNTER_NAME]


class Left(Result, frozen=True):
    left: int


class LeftAndMost(Struct, frozen=True):
    left: int
    most: int


def _read_left_and_most(text: str, context: Context) -> LeftAndMost | None:
    if text.lower() == "none":
        return None
    first, slash, second = text.partition("/")
    left = read_number(first)
    most = read_number(second, 1) if slash else left
    if left > most:
        raise Invalid(f"{left} is more than the maximum of {most}. Give what is left first, as in {most}/{left}")
    return LeftAndMost(left, most)


def find_counter(step: Step, who: Combatant, name: str) -> SheetCounter:
    advice = f"Make one: counter {quote(who.name)} {quote(name)} 3"
    return find(name, step.fight.sheets[who.id].counters, f"counter of {who.name}", advice)


def spend_counter(step: Step, who: Combatant, name: str, amount: int) -> int:
    """Spends from the counter and logs it, or refuses if too little is left. Returns what is left."""
    found = find_counter(step, who, name)
    if amount > found.left:
        raise Impossible(f"{who.name} needs {amount} {found.name} and has {found.left}")
    readout = set_left(step, who, found, found.left - amount)
    step.log("dice", f"{who.name} spends {amount} {found.name}", who, readout=readout)
    return found.left - amount


def _remove_counter(step: Step, who: Combatant, name: str) -> None:
    sheet, found = step.fight.sheets[who.id], find_counter(step, who, name)
    step.put_sheet(who, replace(sheet, counters=tuple(each for each in sheet.counters if each != found)))
    step.log("dice", f"{who.name} no longer counts {found.name}", who)


@command(
    "Give someone a counter",
    "counter Mira Slots 3 reset=rest",
    "counter Brigand Volley 1 recharge=5",
    "counter Mira Fails 0/3",
    rights="trusted",
)
def counter(
    step: Step,
    who: Many,
    name: CounterName,
    n: Annotated[LeftAndMost, Kind("N[/MAX]|none", _read_left_and_most)],
    *,
    reset: Annotated[Literal["turn", "rest"] | None, one_of("turn", "rest")] = None,
    recharge: Annotated[int, whole(1, RECHARGE_SIDES)] = 0,
) -> None:
    """It replaces any of that name, and `none` removes it. N is also the maximum unless one is given, and a plain 0
    has no maximum. `reset=turn` refills it as its owner's turn starts, and `reset=rest` on a `rest`.
    `recharge=5` rolls a d6 as their turn starts, and refills it on 5 or more."""
    if (reset or recharge) and not (n and n.most):
        raise Invalid("Only a counter with a maximum can refill. Give one, as in 0/3")
    if reset == "turn" and recharge:
        raise Invalid("reset=turn always refills it, so there is nothing to recharge. Keep one")
    for each in who.members:
        if not n:
            _remove_counter(step, each, name)
            continue
        made = SheetCounter(name, n.left, n.most, reset, recharge, counts_up=not (n.left or reset or recharge))
        put_counter(step, each, made)
        limits.at_most(len(step.fight.sheets[each.id].counters), MOST_COUNTERS, "counters on a sheet")
        step.log("dice", f"{each.name} has {name} {made.amount}", each, working=made.refilling)
        step.report(Left(made.left))


@command("Spend from a counter", "spend Mira Slots", "spend Brigand Arrows 2", rights="own")
def spend(step: Step, who: Actors, name: CounterName, n: Count = 1) -> None:
    """Spending more than is left is refused."""
    for each in who.members:
        step.report(Left(spend_counter(step, each, name, n)))


@command("Add to a counter", "gain Mira Fails", "gain Brigand Arrows 2", rights="trusted")
def gain(step: Step, who: Many, name: CounterName, n: Count = 1) -> None:
    """It stops at its maximum."""
    for each in who.members:
        found = find_counter(step, each, name)
        gained = min(n, (found.most or limits.NUMBER) - found.left)
        step.log(
            "dice",
            f"{each.name} gains {gained} {found.name}",
            each,
            readout=set_left(step, each, found, found.left + gained),
            working=f"{n - gained} over the maximum" if n > gained else "",
        )
        step.report(Left(found.left + gained))
