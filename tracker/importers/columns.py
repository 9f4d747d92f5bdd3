"""What a roster's headings mean."""

import re
import unicodedata
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass

from tracker.core.commands.refusal import Invalid
from tracker.core.words import did_you_mean, excerpt, listing, quote

ALIASES = {
    "name": ("name", "character", "character name", "combatant", "creature", "monster", "pc name"),
    "side": ("side", "team", "faction", "is player", "is pc", "pc", "allegiance"),
    "copies": ("count", "copies", "quantity", "qty"),
    "init": ("init", "initiative"),
    "hp": ("hp", "health", "hit points", "current hp"),
    "max-hp": ("max hp", "hp max", "maximum hp", "max health", "max hit points"),
    "vit": ("vit", "vitality", "max vit", "max vitality", "maximum vit", "maximum vitality"),
    "bm": ("bm", "base movement", "base move"),
    "skills": ("skills", "skill"),
    "scores": ("scores",),
    "spd": ("spd", "speed"),
    "end": ("end", "endurance"),
    "det": ("det", "determination"),
    "move": ("move", "movement", "speed"),
    "reach": ("reach",),
    "size": ("size",),
    "turn": ("turn",),
    "at": ("at", "zone", "room"),
    "secret": ("secret", "hidden"),
}
UNIT = re.compile(r"[(\[]\s*(\w*)[^)\]]*[)\]]")
CELL_UNIT = re.compile(r"\d ?(ft|feet|foot|m|metres?|meters?)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Column:
    index: int
    heading: str

    def unit(self, cells: Iterable[str]) -> str:
        """For a bare number: the heading's, or else the only one that the column's cells use."""
        found = UNIT.search(self.heading)
        if found and found[1].lower() in ("m", "ft"):
            return found[1].lower()
        used = {"ft" if unit[1][0] in "fF" else "m" for cell in cells if (unit := CELL_UNIT.search(cell))}
        return used.pop() if len(used) == 1 else ""


def _plain(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", UNIT.sub(" ", unicodedata.normalize("NFKC", heading)))
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


def candidates(row: Sequence[str], stats: Container[str]) -> dict[str, list[Column]]:
    """For each of the game's stats, the cells of this row that could head it."""
    found: dict[str, list[Column]] = {}
    columns = [(Column(at, heading), _plain(heading[:100])) for at, heading in enumerate(row) if heading]
    for stat, aliases in ALIASES.items():
        squeezed = {alias.replace(" ", "") for alias in aliases}
        if stat in stats and (fitting := [column for column, plain in columns if plain.replace(" ", "") in squeezed]):
            found[stat] = fitting
    if "name" not in found and (named := [column for column, plain in columns if plain.endswith(" name")]):
        found["name"] = named
    return found


def chosen(row: Sequence[str], stats: Sequence[str], said: str) -> dict[str, Column]:
    """The column for each stat. `said` is the GM's word, as `STAT:HEADING,…`, where a heading may be a number."""
    found = candidates(row, stats)
    for part in filter(None, said.split(",")):
        stat, _, heading = (word.strip() for word in part.partition(":"))
        if heading == "-":
            found.pop(_stat(stat, stats), None)
            continue
        fitting = [
            Column(at, each)
            for at, each in enumerate(row)
            if heading == str(at + 1) or _plain(each) == _plain(heading) != ""
        ]
        if not fitting:
            raise Invalid(f"no column is headed {excerpt(heading)}{did_you_mean(heading, filter(None, row))}")
        found = {other: [each for each in columns if each not in fitting] for other, columns in found.items()}
        found[_stat(stat, stats)] = fitting
    for stat, columns in found.items():
        if len(columns) > 1:
            both = listing((f"{each.heading} (column {each.index + 1})" for each in columns), "or")
            raise Invalid(f"{stat} could be {both}. Say which, with columns={quote(f'{stat}:{columns[0].index + 1}')}")
    return {stat: columns[0] for stat, columns in found.items() if columns}


def in_order(stats: Sequence[str], said: str) -> dict[str, Column]:
    """For a file with no header: `name,init,-` gives the columns in order, with `-` for one to pass over."""
    words = enumerate(word.strip() for word in said.split(","))
    return {_stat(word, stats): Column(at, f"column {at + 1}") for at, word in words if word not in ("", "-")}


def _stat(word: str, stats: Sequence[str]) -> str:
    found = candidates([word], stats)
    if not found:
        raise Invalid(f"columns= names {excerpt(word)}, which is no stat of this game{did_you_mean(word, stats)}")
    return next(iter(found))
