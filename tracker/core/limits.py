"""Sizes past which a command is refused, so that no line can stall the table."""

from tracker.core.commands.refusal import Invalid

LINE = 4096
NAME = 64
COMBATANTS = 1000
ZONES = 500
SEATS = 100
GRID = 256
DICE = 1000
FILE = 200_000_000
NUMBER = 1_000_000
TOTAL = 10**12
BRACKETS = 10
ATTACKS = 20


def at_most(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise Invalid(f"The limit is {limit:,} {what}, and that makes {amount:,}")
