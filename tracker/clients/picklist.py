"""Turns what a line wants next into a picker's rows, by asking the rules what each would come to."""

from collections.abc import Callable
from enum import IntEnum, auto
from math import inf
from time import thread_time

from msgspec import Struct

from tracker.core.commands.candidates import Candidate
from tracker.core.commands.outlook import Outlook
from tracker.core.commands.refusal import Incomplete, Refusal, Ruling
from tracker.core.fight import Fight, Seat
from tracker.core.game import Games
from tracker.language.wanted import Wanted, wanted
from tracker.table.decide import decide
from tracker.table.reply import Reply

MOST_PREVIEWS = 24
MOST_SECONDS = 0.15
"""The rows past either limit are listed without a preview, so that a huge fight or map never holds up a key."""


class Standing(IntEnum):
    """What the rules say to a row, best first."""

    ALLOWED = auto()
    REMEDIED = auto()
    NEEDS_RULING = auto()
    NOT_PREVIEWED = auto()
    REFUSED = auto()


class Row(Struct, frozen=True):
    candidate: Candidate
    text: str
    """The line up to the cursor, with this row taken."""
    wording: str
    """The words that the row adds to the line."""
    preview: Reply | None = None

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
    rows: list[Row]
    refusal: Refusal | None
    """What the rules say of the line as it was typed."""


def picklist(before: str, after: str, fight: Fight, games: Games, seat: Seat | None) -> Picklist | None:
    """`before` and `after` are the line on each side of the cursor. Nothing outside the fight is looked at."""
    found = wanted(before, fight, games, seat)
    if found is None:
        return None

    def preview(text: str) -> Reply:
        return decide(text + after, fight, games, None, seat, is_preview=True).preview()

    deadline, rows = thread_time() + MOST_SECONDS, []
    for at, candidate in enumerate(sorted(found.candidates, key=lambda each: each.tier)):
        if not at or (at < MOST_PREVIEWS and thread_time() < deadline):
            rows.append(_best_row(found, candidate, preview))
        else:
            rows.append(_row(found, candidate, candidate.wordings[0]))
    rows.sort(key=lambda row: _rank(row, fight))
    return Picklist(found, rows, preview(before).refusal)


def _row(found: Wanted, candidate: Candidate, wording: str, preview: Callable[[str], Reply] | None = None) -> Row:
    text = f"{found.head}{wording}{found.tail}"
    return Row(candidate, text, wording, preview(text) if preview else None)


def _best_row(found: Wanted, candidate: Candidate, preview: Callable[[str], Reply]) -> Row:
    """Takes the first wording that the rules accept. If none is, each is tried with the remedy for its objection."""
    refused = []
    for wording in candidate.wordings:
        row = _row(found, candidate, wording, preview)
        if not row.objection:
            return row
        refused.append(row)
    if not found.head.endswith((",", "=")):
        for row in refused:
            if remedy := working_remedy(row.text, row.objection, preview):
                word, reply = remedy
                return Row(candidate, f"{row.text} {word}", f"{row.wording} {word}", reply)
    return refused[0]


def working_remedy(line: str, refusal: Refusal | None, preview: Callable[[str], Reply]) -> tuple[str, Reply] | None:
    """Finds a word that meets the objection, with its preview. One remedy may lead to another, as `close` to `run`."""
    tried = set()
    while isinstance(refusal, Ruling) and refusal.remedy and refusal.remedy not in tried:
        word = refusal.remedy
        tried.add(word)
        reply = preview(f"{line} {word}")
        if reply.ok:
            return word, reply
        refusal = reply.refusal
    return None


def _standing(row: Row) -> Standing:
    if row.preview is None:
        return Standing.NOT_PREVIEWED
    if row.objection:
        return Standing.NEEDS_RULING if isinstance(row.objection, Ruling) else Standing.REFUSED
    return Standing.ALLOWED if row.wording in row.candidate.wordings else Standing.REMEDIED


def _rank(row: Row, fight: Fight) -> tuple[float, ...]:
    """Within a tier, what is allowed comes first. Then come the best area, the nearest and the likeliest."""
    outlook = row.preview.outlook if row.preview else Outlook()
    distance = inf if outlook.distance is None else outlook.distance
    return row.candidate.tier, _standing(row), -_worth_of_area(row, fight), distance, -(outlook.chance or 0)


def _worth_of_area(row: Row, fight: Fight) -> int:
    """Counts those caught on the side of the one who is aimed at, less twice those of the other side."""
    aimed_at = fight.combatants.get(row.candidate.who or 0)
    if not (aimed_at and row.preview):
        return 0
    caught = (fight.combatants[key] for key in row.preview.highlight.caught)
    return sum(-2 if who.opposes(aimed_at) else 1 for who in caught)
