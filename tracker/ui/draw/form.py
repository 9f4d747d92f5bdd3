"""A form: a row for each field, and help for the one that is being filled in."""

from tracker.core.words import Line
from tracker.ui.draw.frame import Page
from tracker.ui.draw.picker import window
from tracker.ui.draw.text import crop, fit, joined, shorten, width, wrap
from tracker.ui.form import Form

HELP_ROWS = 2
MOST_COLUMNS = 76


def page(form: Form, columns: int, most_rows: int) -> Page:
    """The page keeps one size, so that it does not jump as the help changes."""
    columns = min(columns, MOST_COLUMNS)
    shown = window(len(form.fields), form.index, max(most_rows - HELP_ROWS - 1, 1))
    label_width = max(len(each.field.label) for each in form.fields) + 2
    values, defaults = form.values, form.defaults
    rows = [
        [
            (form.fields[at].field.label.ljust(label_width), ""),
            *_value(form, at, values[at], defaults[at], columns - label_width),
        ]
        for at in shown
    ]
    help_rows = [*wrap([(f"{form.field.field.help}.", "muted")], columns), []][:HELP_ROWS]
    rows = [fit(row, columns) for row in (*rows, [("─" * columns, "frame")], *help_rows)]
    footer = [(f"{form.index + 1} of {len(form.fields)}", "muted")]
    return Page(
        [(form.title, "strong")], rows, footer, shown.start, len(form.fields) - shown.stop, form.index - shown.start
    )


def _value(form: Form, at: int, value: str, default: str, columns: int) -> Line:
    if at != form.index:
        return shorten([(value, "strong")] if value else [(default, "muted")], columns)
    editor = form.editor
    typed = [(editor.before, "strong"), (editor.after[:1] or " ", "cursor"), (editor.after[1:], "strong")]
    typed = crop(typed, max(width(typed[:2]) - columns, 0), columns)
    return shorten(joined([typed, _advice(form, value, default)], " "), columns)


def _advice(form: Form, value: str, default: str) -> Line:
    """Shows what an abbreviation stands for, or the choices, or else the default."""
    if value != form.editor.text.strip():
        return [(value, "muted")]
    choices = form.choices if form.can_cycle() else form.editor.completion.candidates
    listed = joined(([(each, "marked" if each == value else "muted")] for each in choices[:12]), " · ")
    return listed if value else joined([[(default, "muted")] if default else [], listed], "  ←→ ")
