"""The list above the prompt, with what the rules would say to each row."""

from functools import lru_cache

from tracker.clients.picklist import PickerRow, Picklist
from tracker.core.commands.command import Param
from tracker.core.commands.refusal import Refusal, Ruling
from tracker.core.labels import labels
from tracker.core.state import Id
from tracker.core.words import Line, Span, listing
from tracker.ui.draw.frame import Page
from tracker.ui.draw.text import fit, joined, shorten, width
from tracker.ui.draw.view import View, name_role, shown_name
from tracker.ui.keys.keymap import Keymap

COLUMNS_FOR_GAUGE, COLUMNS_FOR_PLACE = 70, 100
"""With less room than this, a row leaves them out."""
BESTIARY_COLUMNS = 96


def window(total: int, chosen: int | None, most: int) -> range:
    """Returns which rows are in view. The chosen one is kept near the middle."""
    first = max(min((chosen or 0) - most // 2, total - most), 0)
    return range(first, min(first + most, total))


def page(
    view: View,
    picklist: Picklist,
    chosen: int | None,
    adjusted: tuple[Param, int] | None,
    keymap: Keymap,
    columns: int,
    most_rows: int,
) -> Page:
    shown = window(len(picklist.rows), chosen, most_rows)
    rows = picklist.rows[shown.start : shown.stop]
    tokens = labels(view.fight) if any(row.candidate.who for row in rows) else {}
    actions = {row.preview.outlook.means for row in picklist.rows if row.preview} - {""}
    table = [
        [*_subject(view, row, tokens, columns), _verdict(view, row, shows_action=len(actions) > 1)] for row in rows
    ]
    # The bestiary's rows differ in width, and a box that changes size has the whole screen laid out again.
    least = 0 if picklist.rows[-1].candidate.needs_preview else min(columns, BESTIARY_COLUMNS)
    lines = _lines(tuple(tuple(map(tuple, cells)) for cells in table), least, columns)
    title = [(picklist.wanted.head.strip(), "muted"), (f" · {picklist.wanted.source.question}", "strong")]
    footer: Line = []
    if adjusted:
        kind, amount = adjusted[0].kind, adjusted[1]
        footer = [
            (keymap.label("picker.less", "picker.more"), "key"),
            (f" {kind.arrows_set} {kind.prefix}{amount}", "muted"),
        ]
    selected = None if chosen is None else chosen - shown.start
    return Page(title, lines, footer, shown.start, len(picklist.rows) - shown.stop, selected)


@lru_cache(maxsize=8)
def _lines(table: tuple[tuple[tuple[Span, ...], ...], ...], least: int, columns: int) -> list[Line]:
    """It is cached because most letters leave the rows that are in view as they were."""
    widths = [min(max(map(width, column)), columns // 2) for column in zip(*table, strict=True)]
    lines = [shorten(_aligned([*map(list, cells)], widths), columns) for cells in table]
    return [fit(line, least) if least else line for line in lines]


def _aligned(cells: list[Line], widths: list[int]) -> Line:
    """Pads each cell but the last, and leaves out the columns that are empty in every row."""
    padded = [[*fit(cell, size), ("  ", "")] for cell, size in zip(cells[:-1], widths, strict=False) if size]
    return [span for cell in (*padded, cells[-1]) for span in cell]


def _subject(view: View, row: PickerRow, tokens: dict[Id, str], columns: int) -> list[Line]:
    """Returns the cells that say what the row is: a token's label, the name, the gauge and the place."""
    who = view.fight.combatants.get(row.candidate.who or 0)
    if who is None:
        return [[], [(row.candidate.label, "muted" if row.objection else "strong")], [], []]
    return [
        [(tokens[who.id], "key")],
        [(shown_name(who), name_role(who))],
        view.game.shown_gauge(view.fight, who) if columns >= COLUMNS_FOR_GAUGE else [],
        [(view.fight.position(who) or "", "muted")] if columns >= COLUMNS_FOR_PLACE else [],
    ]


def _verdict(view: View, row: PickerRow, *, shows_action: bool) -> Line:
    """The shortest facts come first, so that a narrow screen cuts only the longest."""
    note: Line = [(row.candidate.note, "muted")] if row.candidate.note else []
    if row.preview is None:
        return note
    outlook = row.preview.outlook
    if row.instead:
        return [("instead: ", "warning"), (row.instead.line, "")]
    if row.objection:
        return joined([[(outlook.away, "")] if outlook.away else [], _objection(view, row.objection)], " · ")
    caught = listing((view.fight.combatants[key].name for key in row.preview.highlight.caught), most=4)
    facts = [outlook.means if shows_action else "", outlook.odds, outlook.away, f"catches {caught}" if caught else ""]
    return joined([*([(fact, "")] for fact in facts if fact), note], " · ")


def _objection(view: View, refusal: Refusal) -> Line:
    if isinstance(refusal, Ruling):
        return [(refusal.reason if view.player else f"your call: {refusal.reason}", "warning")]
    return [(f"no: {refusal.cause}", "error")]
