"""Turns what a line wants next into a picker's rows, by asking the rules what each would come to."""

from collections.abc import Callable
from enum import IntEnum, auto
from math import inf
from time import thread_time

from msgspec import Struct

from tracker.clients.way_round import way_round
from tracker.core.commands.candidates import Candidate
from tracker.core.commands.refusal import Incomplete, Refusal, Ruling
from tracker.core.commands.suggestions import Suggestion
from tracker.core.fight import Fight, Seat
from tracker.core.game import Games
from tracker.language.wanted import Wanted, wanted
from tracker.table.decide import decide
from tracker.table.reply import Reply

MOST_PREVIEWS = 24
MOST_SECONDS = 0.15
"""The rows past either limit are listed without a preview, so that a huge fight or map never holds up a key."""


class Verdict(IntEnum):
    """What the rules say to a row, best first."""

    ALLOWED = auto()
    REMEDIED = auto()
    REWRITTEN = auto()
    NEEDS_RULING = auto()
    REFUSED = auto()
    NOT_PREVIEWED = auto()


class PickerRow(Struct, frozen=True):
    candidate: Candidate
    text: str
    """The line up to the cursor, with this row taken."""
    wording: str
    """The words that the row adds to the line."""
    preview: Reply | None = None
    instead: Suggestion | None = None
    """What the rules offer in place of the line, which they would refuse. `text` is then the whole of that offer."""

    @property
    def objection(self) -> Refusal | None:
        """Why the rules would refuse the row. It is no objection that the line has more to come."""
        refusal = self.preview.refusal if self.preview else None
        return None if isinstance(refusal, Incomplete) else refusal

    @property
    def is_unfinished(self) -> bool:
        return self.preview is not None and isinstance(self.preview.refusal, Incomplete)


class Picklist(Struct, frozen=True):
    wanted: Wanted
    rows: list[PickerRow]
    refusal: Refusal | None
    """What the rules say of the line as it was typed."""
    as_typed: Reply | None = None
    """The whole preview of that line, unless it reaches outside the fight and so needs the table."""


def picklist(before: str, after: str, fight: Fight, games: Games, seat: Seat | None) -> Picklist | None:
    """`before` and `after` are the line on each side of the cursor. Nothing outside the fight is looked at."""
    found = wanted(before, fight, games, seat)
    if found is None:
        return None

    def preview(line: str) -> Reply:
        return decide(line, fight, games, None, seat, is_preview=True).preview()

    deadline, rows = thread_time() + MOST_SECONDS, []
    for at, candidate in enumerate(sorted(found.candidates, key=lambda each: each.tier)):
        if candidate.needs_preview and (not at or (at < MOST_PREVIEWS and thread_time() < deadline)):
            rows.append(_best_row(found, candidate, after, preview))
        else:
            rows.append(PickerRow(candidate, found.head + candidate.wordings[0] + found.tail, candidate.wordings[0]))
    rows.sort(key=lambda row: _rank(row, fight))
    typed = decide(before + after, fight, games, None, seat, is_preview=True)
    reply = typed.preview()
    return Picklist(found, rows, reply.refusal, None if typed.side_effect else reply)


def _best_row(found: Wanted, candidate: Candidate, after: str, preview: Callable[[str], Reply]) -> PickerRow:
    """Takes the first wording that the rules accept. If none is, it takes the best way round their objection."""
    refused = []
    for wording in candidate.wordings:
        text = found.head + wording + found.tail
        row = PickerRow(candidate, text, wording, preview(text + after))
        if not row.objection:
            return row
        refused.append(row)
    rewritten = None
    for row in refused if not found.head.endswith((",", "=")) else ():
        way = way_round(row.text + after, row.objection, preview)
        if way and way.remedy:
            return PickerRow(candidate, f"{row.text} {way.remedy}", f"{row.wording} {way.remedy}", way.preview)
        if way and not rewritten:
            rewritten = PickerRow(candidate, way.line, way.line, way.preview, way.offer)
    return rewritten or refused[0]


def _verdict(row: PickerRow) -> Verdict:
    if row.objection:
        return Verdict.NEEDS_RULING if isinstance(row.objection, Ruling) else Verdict.REFUSED
    if row.instead:
        return Verdict.REWRITTEN
    return Verdict.ALLOWED if row.wording in row.candidate.wordings else Verdict.REMEDIED


def _rank(row: PickerRow, fight: Fight) -> tuple[float, ...]:
    """Within a tier, what is allowed comes first. Then come the best area, the nearest and the likeliest."""
    if row.preview is None:
        return row.candidate.tier, Verdict.NOT_PREVIEWED
    outlook = row.preview.outlook
    distance = inf if outlook.distance is None else outlook.distance
    if row.instead:
        # The outlook is the offer's, which says nothing of the target.
        return row.candidate.tier, Verdict.REWRITTEN
    return row.candidate.tier, _verdict(row), -_worth_of_area(row, fight), distance, -(outlook.chance or 0)


def _worth_of_area(row: PickerRow, fight: Fight) -> int:
    """Counts those caught on the side of the one who is aimed at, less twice those of the other side."""
    aimed_at = fight.combatants.get(row.candidate.who or 0)
    if not (aimed_at and row.preview):
        return 0
    caught = (fight.combatants[key] for key in row.preview.highlight.caught)
    return sum(-2 if who.opposes(aimed_at) else 1 for who in caught)
