"""Works out which column of a roster holds which stat. Each game lists its own stats in `Game.columns`."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from msgspec import Struct

from tracker.core.commands.refusal import Invalid
from tracker.core.game import Game, Games, StatColumn
from tracker.core.words import did_you_mean, excerpt, listing
from tracker.importers.faults import BadFile
from tracker.importers.rosters import headings
from tracker.importers.rosters.column_choice import LEFT_OUT, ColumnChoice

StatColumns = Mapping[str, StatColumn]
"""By stat."""

BRACKETED = re.compile(r"[(\[]\s*(\w*)[^)\]]*[)\]]")
"""A remark in a heading, such as the unit in "Range (ft)". The group is its first word."""
QUALIFIER = re.compile(r"^(hp|health|hit points|init|initiative) ?\((max|maximum|current|bonus|mod|modifier)\)$", re.I)
"""A heading whose remark changes its meaning."""
LONGEST_HEADING = 100


class Column(Struct, frozen=True):
    index: int
    heading: str
    is_guess: bool = False
    """Its heading is only a second choice for the stat, so the cells have to bear it out."""

    def cell(self, row: Sequence[str]) -> str:
        """A row that stops before this column has an empty cell in it."""
        return row[self.index] if self.index < len(row) else ""


def columns_of_game(game: Game, *, has_map: bool, with_stats: bool) -> StatColumns:
    """Returns the columns that are read in this game. Positions are read only if there is a map."""
    has_own_abilities = any(each.stat in headings.ABILITY_NAMES for each in game.columns)
    abilities = () if has_own_abilities else headings.ABILITIES
    known = (*headings.LEADING, *headings.STAT_BLOCK, *abilities, *game.columns, *headings.TRAILING)
    wanted = (each for each in known if with_stats or not each.is_for_attacks)
    return {each.stat: each for each in wanted if has_map or each.stat != "at"}


def columns_of_all_games(games: Games) -> StatColumns:
    """Returns every game's columns, so that a header is found even in a roster that was made for another game."""
    merged = {each.stat: each for each in (*headings.LEADING, headings.AC, *headings.TRAILING)}
    for game in games.values():
        for column in (each for each in game.columns if not each.is_for_attacks):
            earlier = merged[column.stat].headings if column.stat in merged else ()
            merged[column.stat] = StatColumn(column.stat, earlier + column.headings)
    return merged


def matching_columns(row: Sequence[str], stats: StatColumns) -> dict[str, list[Column]]:
    """Returns, for each stat that the row names, the columns that could hold it."""
    words = [normalised(cell[:LONGEST_HEADING]) for cell in row]
    unspaced = [heading.replace(" ", "") for heading in words]
    present = set(unspaced)
    found: dict[str, list[Column]] = {}
    for stat, known in stats.items():
        wanted = _without_spaces(known.headings)
        if not present.isdisjoint(wanted):
            found[stat] = [Column(index, row[index]) for index, heading in enumerate(unspaced) if heading in wanted]
    if "name" not in found:
        names = [Column(index, row[index]) for index, heading in enumerate(words) if heading.endswith(" name")]
        if names:
            found["name"] = [each for each in names if words[each.index] != "player name"] or names
    for stat, choices in headings.SECOND_CHOICES.items():
        if stat not in stats or stat in found:
            continue
        taken = {each.index for columns in found.values() for each in columns}
        indexes = (unspaced.index(heading) for heading in _without_spaces(choices) if heading in present)
        if (index := next((each for each in indexes if each not in taken), None)) is not None:
            found[stat] = [Column(index, row[index], is_guess=True)]
    if "name" not in found and (pcs := [each for each in found.get("side", ()) if unspaced[each.index] == "pc"]):
        found["name"] = [Column(pcs[0].index, pcs[0].heading, is_guess=True)]
        del found["side"]
    return found


def by_heading(
    header: Sequence[str], stats: StatColumns, choice: ColumnChoice, *, is_only_table: bool
) -> dict[str, Column]:
    """Returns the column of each stat that the header names.

    The GM's choice overrides the header. If the sheet has several tables, a chosen heading may belong to another.
    """
    found = _with_maximum(matching_columns(header, stats))
    for word, heading in choice.headings:
        if heading == LEFT_OUT:
            found.pop(_stat_named(word, stats), None)
        elif chosen := columns_headed(heading, header):
            taken = {each.index for each in chosen}
            found = {stat: [each for each in columns if each.index not in taken] for stat, columns in found.items()}
            found[_stat_named(word, stats)] = chosen
        elif is_only_table:
            raise unknown_heading(heading, header)
    doubtful = {stat: columns for stat, columns in found.items() if len(columns) > 1 and stat not in headings.OPTIONAL}
    if doubtful:
        stat, columns = next(iter(doubtful.items()))
        choices = listing((f"{each.heading[:40]} (column {each.index + 1})" for each in columns), "or")
        example = choice.with_headings({key: str(each[0].index + 1) for key, each in doubtful.items()})
        raise BadFile(f"{stat} could be {choices}. Say which, with {example}", option_to_use="columns")
    return {stat: columns[0] for stat, columns in found.items() if columns}


def _with_maximum(found: dict[str, list[Column]]) -> dict[str, list[Column]]:
    """Beside a column of current hit points, a plain HP is the maximum."""
    columns = found.get("hp", [])
    current = [each for each in columns if "current" in each.heading.lower()]
    if len(columns) != 2 or len(current) != 1:
        return found
    return {"max-hp": [each for each in columns if each not in current], **found, "hp": current}


def by_position(stats: StatColumns, choice: ColumnChoice) -> dict[str, Column]:
    """Returns the columns that `columns=name,init,-` lists in order."""
    return {
        _stat_named(word, stats): Column(index, f"column {index + 1}")
        for index, word in enumerate(choice.in_order)
        if word not in ("", LEFT_OUT)
    }


def moved(choice: ColumnChoice, column: Column, stat: str) -> ColumnChoice:
    """Returns the choice that also reads a column as this stat."""
    if choice.in_order:
        return choice.with_stat_at(column.index, stat)
    return choice.with_headings({stat: reference(column)})


def left_out(choice: ColumnChoice, column: Column, stat: str) -> ColumnChoice:
    """Returns the choice that also leaves out the column of this stat."""
    return choice.with_stat_at(column.index, LEFT_OUT) if choice.in_order else choice.with_headings({stat: LEFT_OUT})


def reference(column: Column) -> str:
    """Names a column as `columns=` can take it: by its heading if that is plain, and otherwise by its number."""
    return column.heading if re.fullmatch(r"[^\W\d_][\w ]{0,30}", column.heading) else str(column.index + 1)


def columns_headed(heading: str, header: Sequence[str]) -> list[Column]:
    if heading.isdecimal() and len(heading) < 4 and 0 < int(heading) <= len(header):
        return [Column(int(heading) - 1, header[int(heading) - 1] or f"column {heading}")]
    if wanted := normalised(heading):
        return [Column(index, cell) for index, cell in enumerate(header) if normalised(cell) == wanted]
    # A heading with no letters, such as "%", must be given exactly.
    return [Column(index, cell) for index, cell in enumerate(header) if heading and cell == heading]


def unknown_heading(heading: str, header: Sequence[str]) -> Invalid:
    return Invalid(f"no column is headed {excerpt(heading)}{did_you_mean(heading, filter(None, header))}")


def _stat_named(word: str, stats: StatColumns) -> str:
    if word in stats:
        return word
    found = matching_columns([word], stats)
    if not found:
        raise Invalid(f"columns= names {excerpt(word)}, which is no stat of this game{did_you_mean(word, stats)}")
    return next(iter(found))


@cache
def _without_spaces(choices: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(heading.replace(" ", "") for heading in choices)


# The top rows are searched for a header once for each possible separator.
@lru_cache(maxsize=2048)
def normalised(heading: str) -> str:
    """Reduces a heading to its words in lower case: "MaxHealth (now)" and "max_health" both give "max health"."""
    if heading == "#":
        return heading
    bare = BRACKETED.sub(" ", QUALIFIER.sub(r"\1 \2", unicodedata.normalize("NFKC", heading)))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", bare)
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))
