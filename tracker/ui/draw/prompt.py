"""The prompt, and the preview or answer beneath it."""

from collections.abc import Mapping, Sequence

from tracker.core.commands.command import Command
from tracker.core.commands.refusal import Incomplete, Ruling
from tracker.core.commands.suggestions import Choice
from tracker.core.commands.usage import usage
from tracker.core.game import Game
from tracker.core.words import Line
from tracker.table.reply import Reply
from tracker.table.requests import Request
from tracker.transcript import headline
from tracker.ui.draw.frame import Page
from tracker.ui.draw.log import event_rows
from tracker.ui.draw.text import crop, paragraphs, shorten, width, wrap
from tracker.ui.editor import Editor

MOST_ROWS = 8


def typed(editor: Editor, columns: int) -> Line:
    if not editor.is_open:
        return [(" : ", "muted"), ("for a command", "frame")]
    cut = len(editor.before) - editor.marked
    left = [(editor.before[:cut], "strong"), (editor.before[cut:], "marked")]
    rest, role = (editor.after, "strong") if editor.after else (editor.ghost, "muted")
    line = [*left, (rest[:1] or " ", "cursor"), (rest[1:], role)]
    return [(" : ", "key"), *crop(line, max(width(left) - columns + 8, 0), columns - 3)]


def told(reply: Reply, marks: Mapping[str, str]) -> list[Line]:
    if reply.refusal:
        role = "warning" if isinstance(reply.refusal, Ruling | Incomplete) else "error"
        return [[(reply.text, role)]]
    workings = ([(f"  {event.working}", "muted")] * bool(event.working) for event in reply.events)
    return [headline(event, marks) + working for event, working in zip(reply.events, workings, strict=True)]


def preview(reply: Reply, command: Command | None, marks: Mapping[str, str], columns: int) -> list[Line]:
    """While the line is unfinished, what it still needs and all that it can take."""
    if isinstance(reply.refusal, Incomplete):
        syntax = [shorten([(usage(command), "muted")], columns)] if command else []
        return [*wrap([(reply.text, "")], columns), *syntax][:2]
    if reply.refusal:
        return paragraphs(told(reply, marks), columns)
    rows = [row for event in reply.events[:MOST_ROWS] for row in event_rows(event, marks, columns)]
    return rows if len(rows) < MOST_ROWS else [*rows[: MOST_ROWS - 2], [("…", "muted")]]


def beneath(lines: list[Line], columns: int, rows: int) -> list[Line]:
    """Wrapped, and cut to fit with a mark that says so."""
    wrapped = [row for line in lines for row in wrap(line, columns - 4)]
    if len(wrapped) > rows:
        wrapped[rows - 1] = shorten([*wrapped[rows - 1], (" ", ""), *wrapped[rows], (" " * columns, "")], columns - 4)
    return [[("   ", ""), *row] for row in wrapped[:rows]]


def question(choice: Choice) -> Page:
    rows = [[(f"{at % 10}  ", "key"), *answer.label] for at, answer in enumerate(choice.answers, 1)]
    return Page([(choice.question, "strong")], rows, [("Esc", "key"), (" later", "muted")])


def request(waiting: Sequence[Request], game: Game) -> list[Line]:
    first, (yes, no) = waiting[0], (game.commands[verb].key for verb in ("allow", "decline"))
    asks = [
        (f"Following {first.seat}: " if first.offer else f"{first.seat} asks: ", "warning"),
        (first.line, "strong"),
    ]
    keys = [
        (f"  {yes}", "key"),
        (" takes it up " if first.offer else " allows ", ""),
        (f" {no}", "key"),
        (" declines", ""),
    ]
    more = [(f"  ({len(waiting) - 1} more)", "muted")] if waiting[1:] else []
    return [[*asks, *keys, *more], [(first.reason, "muted")]]


def files(names: list[str], chosen: int | None, columns: int) -> list[Line]:
    """The file picker: what is in the folder so far typed."""
    first = max(min((chosen or 0) - MOST_ROWS // 2, len(names) - MOST_ROWS), 0)
    shown = list(enumerate(names))[first : first + MOST_ROWS]
    rows = [
        shorten([(name, "marked" if at == chosen else "turn" if name.endswith("/") else "")], columns)
        for at, name in shown
    ]
    return [*rows, [(f"{len(names)} here. Tab picks, and a file is previewed; typing narrows them", "muted")]]
