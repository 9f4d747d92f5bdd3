"""The list above the prompt, with what the rules would say to each row."""

from tracker.clients.picklist import Picklist, Row
from tracker.core.commands.refusal import Ruling
from tracker.core.fight import Id
from tracker.core.labels import labels
from tracker.core.words import Line, listing
from tracker.ui.draw.frame import Page
from tracker.ui.draw.text import fit, joined, shorten, width
from tracker.ui.draw.view import View, name_role, shown_name
from tracker.ui.keys.keymap import Keymap

NARROW = 70
"""With fewer columns than this, a row leaves out the gauge and the place."""


def window(total: int, chosen: int | None, most: int) -> range:
    """Returns which rows are in view. The chosen one is kept near the middle."""
    first = max(min((chosen or 0) - most // 2, total - most), 0)
    return range(first, min(first + most, total))


def page(
    view: View, picklist: Picklist, chosen: int | None, boost: int | None, keymap: Keymap, columns: int, most_rows: int
) -> Page:
    shown = window(len(picklist.rows), chosen, most_rows)
    rows = picklist.rows[shown.start : shown.stop]
    tokens = labels(view.fight) if any(row.candidate.who for row in rows) else {}
    table = [[*_subject(view, row, tokens, is_narrow=columns < NARROW), _verdict(view, row)] for row in rows]
    widths = [min(max(map(width, column)), columns // 2) for column in zip(*table, strict=True)]
    lines = [shorten(_aligned(cells, widths), columns) for cells in table]
    title = [(picklist.wanted.head.strip(), "muted"), (f" · {picklist.wanted.listing.question}", "strong")]
    footer: Line = []
    if boost is not None:
        footer = [(keymap.label("picker.less", "picker.more"), "key"), (f" Boost +{boost}", "muted")]
    selected = None if chosen is None else chosen - shown.start
    return Page(title, lines, footer, shown.start, len(picklist.rows) - shown.stop, selected)


def _aligned(cells: list[Line], widths: list[int]) -> Line:
    """Pads each cell but the last, and leaves out the columns that are empty in every row."""
    padded = [[*fit(cell, size), ("  ", "")] for cell, size in zip(cells[:-1], widths, strict=False) if size]
    return [span for cell in (*padded, cells[-1]) for span in cell]


def _subject(view: View, row: Row, tokens: dict[Id, str], *, is_narrow: bool) -> list[Line]:
    """Returns the cells that say what the row is: a token's label, the name, the gauge and the place."""
    who = view.fight.combatants.get(row.candidate.who or 0)
    if who is None:
        return [[], [(row.candidate.label, "muted" if row.objection else "strong")], [], []]
    cells = [[(tokens[who.id], "key")], [(shown_name(who), name_role(who))]]
    if is_narrow:
        return [*cells, [], []]
    return [*cells, view.game.shown_gauge(view.fight, who), [(view.fight.position(who) or "", "muted")]]


def _verdict(view: View, row: Row) -> Line:
    if isinstance(row.objection, Ruling):
        return [(f"your call: {row.objection.reason}" if not view.player else row.objection.reason, "warning")]
    if row.objection:
        return [(f"no: {row.objection.cause}", "error")]
    parts = [[(row.candidate.note, "muted")]] if row.candidate.note else []
    if row.preview:
        outlook = row.preview.outlook
        caught = listing((view.fight.combatants[key].name for key in row.preview.highlight.caught), most=4)
        facts = (outlook.means, outlook.away, outlook.odds, caught and f"catches {caught}")
        parts += [[(fact, "")] for fact in facts if fact]
    return joined(parts, " · ")
