"""Reads a column of speeds, which may lack a unit or give several ways to move."""

import re
from collections.abc import Iterable, Sequence

from tracker.core.measuring.distance import SLOWEST_IN_FEET
from tracker.importers.rosters.cells import FOOT_MARKS, LONGEST_CELL, UNITS, folded
from tracker.importers.rosters.columns import BRACKETED

ANY_UNIT = "|".join(UNITS)
UNIT_IN_CELL = re.compile(rf"\d ?({ANY_UNIT})\b")
MODE = re.compile(r"\b(?:fly|swim|climb|burrow|hover)\w*")
BETWEEN_SPEEDS = re.compile(r"[;/]|, |,(?!\d)|(?<!\d),| or ")
SPEED = re.compile(rf"(?<![\d.,-])[0-9]+(?:[.,][0-9]+)? ?(?:(?:{ANY_UNIT})\b)?")


def default_unit(heading: str, cells: Iterable[str]) -> str:
    """Returns the unit of a column's bare numbers: the one in its heading, or else the only one that its cells use."""
    remark = BRACKETED.search(heading)
    if remark and (unit := UNITS.get(remark[1].lower())):
        return unit
    used = {UNITS[found[1]] for cell in cells if (found := UNIT_IN_CELL.search(cell.lower()))} & {"ft", "m"}
    return used.pop() if len(used) == 1 else ""


def look_like_feet(speeds: Sequence[str]) -> bool:
    """Whether the bare numbers among these speeds are large, and nearly all multiples of five."""
    numbers = [float(speed) for speed in speeds if re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", speed)]
    round_numbers = sum(number % 5 == 0 for number in numbers)
    return max(numbers, default=0) >= SLOWEST_IN_FEET and round_numbers >= 0.75 * len(numbers)


def names_only_modes(cell: str) -> bool:
    """Whether the cell is like "fly, swim", which gives no distance."""
    return bool(cell) and not MODE.sub("", folded(cell)).strip(" ,;/")


def has_second_speed(cell: str) -> bool:
    return bool(MODE.search(folded(cell))) or len(SPEED.findall(cell[:LONGEST_CELL])) > 1


def walking_speed(cell: str) -> str:
    """Picks the walk out of "30 ft., fly 60 ft.". A creature that cannot walk gets its first other speed."""
    text = re.sub(rf"(?<=\d) ?[{''.join(FOOT_MARKS)}]", "ft", folded(cell[:LONGEST_CELL]))
    if not has_second_speed(text) and "walk" not in text:
        return cell if text == folded(cell) else text
    parts = sorted(BETWEEN_SPEEDS.split(text), key=lambda part: bool(MODE.search(part)))
    speeds = [found[0].strip() for part in parts if (found := SPEED.search(part))]
    return next((speed for speed in speeds if re.search(r"[1-9]", speed)), speeds[0]) if speeds else cell
