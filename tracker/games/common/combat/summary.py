"""The line that ends a command of several attacks, as in "2 of 5 hit Aria: 20 damage"."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tracker.core.commands.blows import RolledAttack
from tracker.core.commands.step import Step
from tracker.core.state import Id


@contextmanager
def summed_up(step: Step) -> Iterator[None]:
    """Ends with a line for each target that is attacked more than once. If these nest, the outermost does it."""
    if step.rolled_attacks is not None:
        yield
        return
    rolled: list[RolledAttack] = []
    step.rolled_attacks = rolled
    try:
        yield
    finally:
        step.rolled_attacks = None
    by_target: dict[Id, list[RolledAttack]] = {}
    for attack in rolled:
        by_target.setdefault(attack.target.id, []).append(attack)
    for attacks in by_target.values():
        if len(attacks) > 1:
            _log_summary(step, attacks)


def _log_summary(step: Step, attacks: Sequence[RolledAttack]) -> None:
    target, hits = attacks[0].target, sum(each.hit is True for each in attacks)
    damage = sum(each.damage for each in attacks)
    if any(each.hit is None for each in attacks):
        outcome, harm = f"{len(attacks)} attacks on {target.name}", f": up to {damage} damage"
    else:
        outcome, harm = f"{hits} of {len(attacks)} hit {target.name}", f": {damage} damage"
    # Every attacker takes part, so that players are not given a count that includes a hidden one. A foe comes first,
    # so that they are not told the damage if it is closed.
    people = {who.id: who for who in (target, *(each.attacker for each in attacks))}
    about = sorted(people.values(), key=lambda who: who.side != "foe")
    step.log("wound", outcome + harm if damage else outcome, *about, success=hits > 0, if_closed=outcome)
