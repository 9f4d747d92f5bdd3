"""Types of damage, and how much of each gets through."""

from collections.abc import Mapping
from typing import Annotated

from tracker.core.commands.kinds import Context, Kind
from tracker.core.dice.expression import UNTYPED
from tracker.core.house_rules import FixedRule
from tracker.core.names import read_name
from tracker.core.sheet import Sheet
from tracker.core.words import clauses

RESISTANCES = FixedRule("immune makes damage 0, weak doubles it, and then resist halves it, rounding down")

Damage = Mapping[str, int]
"""The amount of each type. Some may be `UNTYPED`, which nothing resists."""


def _known_types(context: Context) -> list[str]:
    sheets = context.fight.sheets.values()
    return [*dict.fromkeys(each for sheet in sheets for each in (*sheet.resist, *sheet.immune, *sheet.weak))]


def _read_types(text: str, context: Context) -> tuple[str, ...]:
    return () if text.lower() == "none" else tuple(dict.fromkeys(read_name(part).lower() for part in text.split(",")))


DamageType = Annotated[str, Kind("WORD", lambda text, _: read_name(text).lower(), _known_types)]
DamageTypes = Annotated[tuple[str, ...], Kind("TYPES", _read_types, _known_types)]


def typed(by_label: Damage, type_: str | None) -> Damage:
    """Gives the type to whatever has no label of its own."""
    damage: dict[str, int] = {}
    for label, amount in by_label.items():
        key = label or type_ or UNTYPED
        damage[key] = damage.get(key, 0) + amount
    return damage


def halved(damage: Damage) -> Damage:
    """Halves the whole, rounding down. Each type is halved, and the odd points that add up go to the first types."""
    halves = {type_: amount // 2 for type_, amount in damage.items()}
    odd = [type_ for type_, amount in damage.items() if amount % 2]
    return halves | {type_: halves[type_] + 1 for type_ in odd[: len(odd) // 2]}


def after_resistance(sheet: Sheet, type_: str, amount: int) -> int:
    if amount <= 0:
        return amount
    if type_ in sheet.immune:
        return 0
    if type_ in sheet.weak:
        amount *= 2
    return amount // 2 if type_ in sheet.resist else amount


def taken(sheet: Sheet, damage: Damage) -> int:
    return max(sum(after_resistance(sheet, type_, amount) for type_, amount in damage.items()), 0)


def resistance_working(sheet: Sheet, damage: Damage) -> str:
    """Describes each immunity, weakness or resistance that applied."""
    ways = {"immune": sheet.immune, "weak": sheet.weak, "resists": sheet.resist}
    notes = [
        RESISTANCES.marked(f"{amount} {type_} is {after_resistance(sheet, type_, amount)}: {' and '.join(found)}")
        for type_, amount in damage.items()
        if amount > 0 and (found := [way for way, types in ways.items() if type_ in types])
    ]
    return clauses(*notes)
