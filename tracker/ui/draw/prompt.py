"""The prompt, and the preview or answer beneath it."""

from collections.abc import Mapping, Sequence

from tracker.core.commands.command import Command
from tracker.core.commands.refusal import Forbidden, Incomplete, Ruling
from tracker.core.commands.suggestions import Choice
from tracker.core.commands.usage import usage
from tracker.core.game import Game
from tracker.core.words import Line, printable
from tracker.language.complete import Completion
from tracker.table.reply import Reply
from tracker.table.requests import Request
from tracker.transcript import headline
from tracker.ui.after_fight import NextSteps
from tracker.ui.draw.frame import Page
from tracker.ui.draw.log import event_rows
from tracker.ui.draw.text import crop, fit, paragraphs, shorten, spread, width, wrap
from tracker.ui.editor import Editor
from tracker.ui.keys.fight import ANSWERS
from tracker.ui.keys.keymap import Keymap
from tracker.ui.picker import Picker

MOST_ROWS = 8


def typed(editor: Editor, keymap: Keymap, columns: int, picker: Picker, *, is_pending: bool) -> Line:
    """Draws the prompt's row, with the picker's chosen row shown faintly. A quiet mark means a preview is to come."""
    if not editor.is_open:
        return [(f" {keymap.name('fight.prompt')} ", "muted"), ("for a command", "frame")]
    cut = len(editor.before) - editor.marked
    left = [(editor.before[:cut], "strong"), (editor.before[cut:], "marked")]
    # While there is a picker, only its chosen row says what Enter would add.
    picked, suggestion = picker.row, "" if picker.is_shown() else editor.suggestion
    rest, role = (editor.after, "strong") if editor.after else (suggestion, "muted")
    line = [*left, (rest[:1] or " ", "cursor"), (rest[1:], role)]
    if picked and picked.text.lower().startswith(editor.before.lower()):
        rest = picked.text[len(editor.before) :]
        line = [*left, (rest[:1] or " ", "cursor"), (rest[1:], "muted"), (editor.after, "strong")]
    elif picked:
        line = [*left, (" ", "cursor"), (f"→ {picked.wording}", "muted"), (editor.after, "strong")]
    row = [(" : ", "key"), *crop(line, max(width(left) - columns + 8, 0), columns - 3)]
    return spread(row, [("… ", "muted")], columns) if is_pending else row


def written(line: str, columns: int) -> Line:
    """Draws the prompt's row while a form writes the line. Its end is kept in view."""
    spans = [(line, "strong")]
    return [(" : ", "key"), *crop(spans, max(width(spans) - columns + 4, 0), columns - 3)]


def told(reply: Reply, marks: Mapping[str, str]) -> list[Line]:
    if reply.refusal:
        role = "warning" if isinstance(reply.refusal, Ruling | Incomplete) else "error"
        return [[(reply.text, role)]]
    lines = []
    for event in reply.events:
        working = [(f"  {event.working}", "muted")] if event.working else []
        lines.append(headline(event, marks) + working)
    return lines


def objection(ruling: Ruling, keymap: Keymap, *, has_way_round: bool) -> Line:
    """Gives a ruling's reason, and says what the keys do with the line that is now in the prompt."""
    reason, submit = (f"{ruling.reason}. ", "warning"), (keymap.name("prompt.submit"), "key")
    if has_way_round:
        return [
            reason,
            submit,
            (" does this instead; ", ""),
            (keymap.name("prompt.complete"), "key"),
            (" forces it", ""),
        ]
    return [reason, submit, (f" again allows it; {keymap.name('prompt.cancel')} does not", "")]


def offer_to_ask(refusal: Forbidden, keymap: Keymap) -> Line:
    """Says why a line is forbidden, and what the keys do with the request that is now in the prompt."""
    submit, cancel = keymap.name("prompt.submit"), keymap.name("prompt.cancel")
    return [(f"{refusal}. ", "warning"), (submit, "key"), (f" asks the GM; {cancel} does not", "")]


def bestiary_offer(ruling: Ruling, keymap: Keymap) -> Line:
    return [
        (f"{ruling.reason}. ", "warning"),
        (keymap.name("prompt.submit"), "key"),
        (" keeps them in the bestiary; ", ""),
        (keymap.name("prompt.complete"), "key"),
        (" brings them into the fight instead", ""),
    ]


def preview(reply: Reply, command: Command | None, marks: Mapping[str, str], columns: int) -> list[Line]:
    """Shows what the line would do. For an unfinished line, it shows what is missing and the verb's usage."""
    if isinstance(reply.refusal, Incomplete):
        syntax = [shorten([(usage(command), "muted")], columns)] if command else []
        return [*wrap([(reply.text, "")], columns), *syntax][:2]
    if reply.refusal:
        return paragraphs(told(reply, marks), columns)
    rows = [row for event in reply.events[:MOST_ROWS] for row in event_rows(event, marks, columns)]
    return rows if len(rows) < MOST_ROWS else [*rows[: MOST_ROWS - 2], [("…", "muted")]]


def proposal(reply: Reply, columns: int) -> Page:
    """Draws the commands of an automatic turn. A reason goes beside its command if there is room for them all.

    A line that has no reason is a remark, such as why someone does nothing.
    """
    explained = [event for event in reply.events if event.working]
    widest = max((width([(event.text, "")]) + 2 for event in explained), default=0)
    is_beside = all(widest + width([(event.working, "")]) <= columns for event in explained)
    rows: list[Line] = []
    for event in reply.events:
        command, reason = [(event.text, "strong")], [(event.working, "muted")]
        if not event.working:
            rows += wrap([(event.text, "warning")], columns, 2)
        elif is_beside:
            rows.append([*fit(command, widest), *reason])
        else:
            rows += [*wrap(command, columns, 2), *wrap([("    ", ""), *reason], columns, 4)]
    return Page([("Automatic turn", "strong")], rows)


def headlines(reply: Reply, marks: Mapping[str, str], columns: int, most_rows: int) -> list[Line]:
    """Draws a preview with no working. The last event is the point of the command, so it is never left out."""
    lines = [headline(event, marks) for event in reply.events]
    if len(lines) == 1:
        return wrap(lines[0], columns, 2)
    return [shorten(line, columns) for line in (*lines[:-1][: most_rows - 1], lines[-1])]


def beneath(lines: list[Line], columns: int, rows: int) -> list[Line]:
    """Wraps and indents the lines. If they need more than `rows`, the last row ends in an ellipsis."""
    wrapped = [row for line in lines for row in wrap(line, columns - 4)]
    if len(wrapped) > rows:
        wrapped[rows - 1] = shorten([*wrapped[rows - 1], (" ", ""), *wrapped[rows], (" " * columns, "")], columns - 4)
    return [[("   ", ""), *row] for row in wrapped[:rows]]


def question(choice: Choice | NextSteps, keymap: Keymap) -> Page:
    keys = [keymap.label(binding.id) for binding in ANSWERS]
    labels = [answer.label for answer in choice.answers]
    rows = [[(f"{keys[at] if at < len(keys) else '':<1}  ", "key"), *label] for at, label in enumerate(labels)]
    return Page([(choice.question, "strong")], rows, [(keymap.label("choice.later"), "key"), (" later", "muted")])


def request(waiting: Sequence[Request], game: Game, keymap: Keymap) -> tuple[Line, Line]:
    """Returns a row for the first request that is waiting, and a row for its reason."""
    first = waiting[0]
    yes, no = keymap.verb(game.commands["allow"]), keymap.verb(game.commands["decline"])
    asks = [
        (f"Following {first.seat}: " if first.offer else f"{first.seat} asks: ", "warning"),
        (first.line, "strong"),
    ]
    if_yes, if_no = ("says yes", "says no") if first.kind == "question" else ("allows", "declines")
    if first.offer:
        if_yes = "takes it up"
    keys = [(f"  {yes}", "key"), (f" {if_yes} ", ""), (f" {no}", "key"), (f" {if_no}", "")]
    more = [(f"  ({len(waiting) - 1} more)", "muted")] if waiting[1:] else []
    return [*asks, *keys, *more], [(first.reason, "muted")]


def files(completion: Completion, chosen: int | None, keymap: Keymap, columns: int) -> list[Line]:
    """Draws the file picker, which lists what is in the folder that has been typed so far."""
    names = completion.candidates
    first = max(min((chosen or 0) - MOST_ROWS // 2, len(names) - MOST_ROWS), 0)
    shown = [completion.files[name] for name in names[first : first + MOST_ROWS]]
    name_columns = min(max(width([(file.label, "")]) for file in shown), columns // 2)
    rows = []
    for at, file in enumerate(shown, first):
        role = "turn" if file.label.endswith("/") else ""
        row = [(printable(file.label), "marked" if at == chosen else role)]
        if note := completion.note(file.path):
            row = [*fit(row, name_columns), (f"  {note}", "muted")]
        rows.append(shorten(row, columns))
    if chosen is not None and names[chosen].endswith("/"):
        advice = f"{keymap.name('prompt.right')} opens the folder"
    else:
        advice = f"{keymap.name('prompt.complete')} picks, and a file is previewed; typing narrows them"
    return [*rows, [(f"{len(names)} here. {advice}", "muted")]]
