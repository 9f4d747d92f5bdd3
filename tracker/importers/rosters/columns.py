"""Works out which column of a roster holds which stat. Each game lists its own stats in `Game.columns`."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from msgspec import Struct

from tracker.core.commands.refusal import Invalid
from tracker.core.game import Game, Games, StatColumn
from tracker.core.words import did_you_mean, excerpt, listing, quote
from tracker.importers.faults import BadFile

StatColumns = Mapping[str, StatColumn]
"""By stat."""

LEADING = (
    StatColumn("name", ("name", "character", "character name", "combatant", "creature", "monster", "pc name"), "word"),
    StatColumn("side", ("side", "team", "faction", "is player", "is pc", "pc", "allegiance"), "word"),
    StatColumn("copies", ("count", "copies", "quantity", "qty")),
    StatColumn("init", ("init", "initiative")),
    StatColumn("hp", ("hp", "health", "hit points", "current hp")),
    StatColumn("max-hp", ("max hp", "hp max", "maximum hp", "max health", "max hit points")),
)
TRAILING = (
    StatColumn("size", ("size",), "word"),
    StatColumn("at", ("at", "zone", "room"), "word"),
    StatColumn("secret", ("secret", "hidden"), "word"),
)
"""Every game has these two sets of columns. A game's own are listed between them."""
STAT_BLOCK = (
    StatColumn("ac", ("ac", "armor class", "armour class"), is_for_attacks=True),
    StatColumn("scores", ("scores",), "levels", is_for_attacks=True),
    StatColumn("temp", ("temp", "temp hp", "temporary hp"), is_for_attacks=True),
    StatColumn("resist", ("resist", "resists", "resistances"), "word", is_for_attacks=True),
    StatColumn("immune", ("immune", "immunities"), "word", is_for_attacks=True),
    StatColumn("weak", ("weak", "weaknesses", "vulnerabilities"), "word", is_for_attacks=True),
    StatColumn("note", ("note", "notes"), "word", is_for_attacks=True),
)
BRACKETED = re.compile(r"[(\[]\s*(\w*)[^)\]]*[)\]]")
"""A remark in a heading, such as the unit in "Range (ft)". The group is its first word."""
LONGEST_HEADING = 100


class Column(Struct, frozen=True):
    index: int
    heading: str

    def cell(self, row: Sequence[str]) -> str:
        """A row that stops before this column has an empty cell in it."""
        return row[self.index] if self.index < len(row) else ""


def columns_of_game(game: Game, *, has_map: bool, with_stats: bool) -> StatColumns:
    """Returns the columns that are read in this game. Positions are read only if there is a map."""
    known = (*LEADING, *STAT_BLOCK, *game.columns, *TRAILING)
    wanted = (each for each in known if with_stats or not each.is_for_attacks)
    return {each.stat: each for each in wanted if has_map or each.stat != "at"}


def columns_of_all_games(games: Games) -> StatColumns:
    """Returns every game's columns, so that a header is found even in a roster that was made for another game."""
    merged = {each.stat: each for each in (*LEADING, *TRAILING)}
    for game in games.values():
        for column in (each for each in game.columns if not each.is_for_attacks):
            earlier = merged[column.stat].headings if column.stat in merged else ()
            merged[column.stat] = StatColumn(column.stat, earlier + column.headings)
    return merged


def matching_columns(row: Sequence[str], stats: StatColumns) -> dict[str, list[Column]]:
    """Returns, for each stat that the row names, the columns that could hold it."""
    headings = [_normalised(cell[:LONGEST_HEADING]) for cell in row]
    unspaced = [heading.replace(" ", "") for heading in headings]
    found: dict[str, list[Column]] = {}
    for stat, known in stats.items():
        wanted = _without_spaces(known.headings)
        if not wanted.isdisjoint(unspaced):
            found[stat] = [Column(index, row[index]) for index, heading in enumerate(unspaced) if heading in wanted]
    if "name" not in found:
        names = [Column(index, row[index]) for index, heading in enumerate(headings) if heading.endswith(" name")]
        if names:
            found["name"] = names
    return found


def by_heading(header: Sequence[str], stats: StatColumns, option: str) -> dict[str, Column]:
    """Returns the column of each stat that the header names.

    `option` is the GM's `columns=STAT:HEADING,…`, which overrides the header. A heading there may also be a column's
    number, or `-` to leave the stat out.
    """
    found = matching_columns(header, stats)
    for part in filter(None, option.split(",")):
        word, _, heading = (each.strip() for each in part.partition(":"))
        if heading == "-":
            found.pop(_stat_named(word, stats), None)
            continue
        chosen = _columns_headed(heading, header)
        found = {stat: [each for each in columns if each not in chosen] for stat, columns in found.items()}
        found[_stat_named(word, stats)] = chosen
    for stat, columns in found.items():
        if len(columns) > 1:
            choices = listing((f"{each.heading} (column {each.index + 1})" for each in columns), "or")
            example = quote(f"{stat}:{columns[0].index + 1}")
            raise BadFile(f"{stat} could be {choices}. Say which, with columns={example}", option_to_use="columns")
    return {stat: columns[0] for stat, columns in found.items() if columns}


def by_position(stats: StatColumns, option: str) -> dict[str, Column]:
    """Returns the columns that `columns=name,init,-` lists in order. A `-` stands for one to ignore."""
    return {
        _stat_named(word, stats): Column(index, f"column {index + 1}")
        for index, word in enumerate(map(str.strip, option.split(",")))
        if word not in ("", "-")
    }


def _columns_headed(heading: str, header: Sequence[str]) -> list[Column]:
    wanted = _normalised(heading)
    found = [
        Column(index, cell)
        for index, cell in enumerate(header)
        if heading == str(index + 1) or (wanted and _normalised(cell) == wanted)
    ]
    if not found:
        raise Invalid(f"no column is headed {excerpt(heading)}{did_you_mean(heading, filter(None, header))}")
    return found


def _stat_named(word: str, stats: StatColumns) -> str:
    found = matching_columns([word], stats)
    if not found:
        raise Invalid(f"columns= names {excerpt(word)}, which is no stat of this game{did_you_mean(word, stats)}")
    return next(iter(found))


@cache
def _without_spaces(headings: tuple[str, ...]) -> frozenset[str]:
    return frozenset(heading.replace(" ", "") for heading in headings)


# The top rows are searched for a header once for each possible separator.
@lru_cache(maxsize=2048)
def _normalised(heading: str) -> str:
    """Reduces a heading to its words in lower case: "MaxHealth (now)" and "max_health" both give "max health"."""
    bare = BRACKETED.sub(" ", unicodedata.normalize("NFKC", heading))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", bare)
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))
