"""Reads a count that is written in a name, as in "Imp x2", "2x Wolf" and "3 Goblins"."""

import re
from collections.abc import Sequence

from tracker.core.words import excerpt, listing
from tracker.importers.rosters.entries import RosterRow

WITH_TIMES_SIGN = (
    re.compile(r"(?P<name>.+) [x×] ?(?P<copies>[0-9]+)"),
    re.compile(r"(?P<name>.*\S) ?\([xX×] ?(?P<copies>[0-9]+)\)"),
    re.compile(r"(?P<name>.*\S) ?\((?P<copies>[0-9]+) ?[xX×]\)"),
    re.compile(r"(?P<copies>[0-9]+)(?: ?[x×]|X) (?P<name>.+)"),
)
NUMBER_FIRST = re.compile(r"(?P<copies>[1-9][0-9]?) (?P<name>[^\W\d].*)")
SINGULAR_ENDINGS = (
    (r"\b(zomb|pix|nix|brown|gen|kelp|valkyr)ies$", r"\1ie"),
    (r"(wol|el|dwar|thie)ves$", r"\1f"),
    (r"(?<=\w\w)ies$", "y"),
    (r"(ch|sh|ss|x|\bhero)es$", r"\1"),
    (r"(s|r|w|wo|d|e|k)men$", r"\1man"),
    (r"(?<=\w[^\Wsui])s$", ""),
)
"""The first pattern that matches a plural makes it singular."""


def take_counts_from_names(entries: Sequence[RosterRow], *, bare_numbers_count: bool) -> list[str]:
    """Moves each count from a table's names to its copies, and returns notes on those that were in doubt."""
    for entry in entries:
        match = next(filter(None, (pattern.fullmatch(entry.name) for pattern in WITH_TIMES_SIGN)), None)
        if match and "copies" not in entry.values:
            entry.name, entry.values["copies"] = match["name"], match["copies"]
    return _take_bare_numbers(entries) if bare_numbers_count else []


def _take_bare_numbers(entries: Sequence[RosterRow]) -> list[str]:
    """A number is a count only before a plural, so "3 Eyed Raven" keeps its name. So does any pc."""
    others = (each for each in entries if "copies" not in each.values and each.values.get("side") != "pc")
    numbered = [(each, match) for each in others if (match := NUMBER_FIRST.fullmatch(each.name))]
    plurals = [(each, match) for each, match in numbered if match["copies"] != "1" and _singular(match["name"])]
    ones = [(each, match) for each, match in numbered if match["copies"] == "1"]
    is_running = [int(match["copies"]) for _, match in numbered] == list(range(1, len(numbered) + 1))
    if not plurals or (is_running and len(plurals) + len(ones) < len(numbered)):
        return []
    written = listing(excerpt(entry.name) for entry, _ in plurals)
    for entry, match in plurals:
        entry.name, entry.values["copies"] = _singular(match["name"]) or match["name"], match["copies"]
    for entry, match in ones:
        entry.name = match["name"]
    return [f"read as counts: {written} (to keep such names, add columns=copies:-)"]


def _singular(name: str) -> str | None:
    """Returns None if the name does not look like an English plural."""
    for pattern, ending in SINGULAR_ENDINGS:
        singular, changes = re.subn(pattern, ending, name, flags=re.IGNORECASE)
        if changes:
            return singular
    return None
