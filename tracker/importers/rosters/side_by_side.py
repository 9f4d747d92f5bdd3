"""Finds where one header holds several tables, side by side."""

from itertools import pairwise

from tracker.importers.rosters.columns import matching_columns, normalised
from tracker.importers.rosters.headings import NAME, SIDE_OF_NAMES
from tracker.importers.rosters.sheet import Worksheet


def table_spans(sheet: Worksheet, header: list[str], *, may_touch: bool) -> list[slice]:
    """Returns the columns of each table. Unless they may touch, only an empty column parts two tables."""
    starts = [index for index, heading in enumerate(header) if heading and (index == 0 or not header[index - 1])]
    spans = _spans(sheet, header, starts) or [slice(0, len(header))]
    if not may_touch:
        return spans
    return [part for span in spans for part in _touching(sheet, header, span) or [span]]


def _spans(sheet: Worksheet, header: list[str], starts: list[int]) -> list[slice]:
    """Returns nothing unless there are several parts, and each has a header of its own."""
    spans = [slice(start, end) for start, end in pairwise([*starts, len(header)])]
    return spans if len(spans) > 1 and all(sheet.stats_named(header[span]) > 1 for span in spans) else []


def _touching(sheet: Worksheet, header: list[str], span: slice) -> list[slice]:
    """Splits at each further heading for names, if the parts repeat a heading or a stat of the first."""
    words = [normalised(heading) for heading in header[: span.stop]]
    names = [at for at in range(span.start, span.stop) if words[at] in NAME.headings or words[at] in SIDE_OF_NAMES]
    # A Player column beside the names belongs to their table.
    names = [at for at in names if not words[at].startswith("player")] or names
    if players := [at for at in range(span.start, min(names, default=0) - 1) if words[at].startswith("player")]:
        names.insert(0, players[0])
    if len(names) < 2:
        return []
    leading = words[span.start : names[0]]
    starts = [at - len(leading) if words[at - len(leading) : at] == leading else at for at in names[1:]]
    spans = _spans(sheet, header[: span.stop], [span.start, *starts])
    stats = [matching_columns(header[each], sheet.known).keys() - {"name"} for each in spans]
    is_repeated = len({words[at] for at in names}) == 1 or all(each & stats[0] for each in stats[1:])
    return spans if is_repeated else []
