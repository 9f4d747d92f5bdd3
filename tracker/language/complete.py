"""What the word under the cursor could become."""

from msgspec import Struct

from tracker.core.commands.command import Command, Param
from tracker.core.commands.kinds import Context
from tracker.core.fight import Fight, Seat
from tracker.core.game import Games
from tracker.core.names import select_all
from tracker.core.words import quote
from tracker.language.parse import UNIVERSAL, parameters_for, sort_tokens
from tracker.language.tokens import Token, tokens


class Completion(Struct, frozen=True):
    start: int
    """The candidates replace the line from here to the cursor."""
    candidates: list[str]
    are_files: bool = False


def complete(line: str, fight: Fight, games: Games, seat: Seat | None = None) -> Completion:
    """`line` is the text up to the cursor."""
    given = tokens(line)
    if not given or given[-1].end < len(line):
        given.append(Token(len(line), len(line), ""))
    last, game = given[-1], games[fight.setup.game]
    if len(given) == 1:
        return Completion(
            last.start, select_all(last.text, (verb for verb, row in game.commands.items() if row.is_for(seat)))
        )
    command = game.command(given[0].text)
    if command is None or not command.is_for(seat) or any(param.kind.takes_line for param in command.arguments):
        return Completion(last.start, [])
    slots = sort_tokens(command, given[1:-1])
    filled = zip(parameters_for(command, len(slots.arguments) + 1), slots.arguments, strict=False)
    context = Context(fight, games, slots.words | {param.key: token.text for param, token in filled})
    if last.key is not None:
        param = command.keyed.get(last.key)
        start = line.index("=", last.start) + 1
        return _values(line, start, last, [param] if param else [], context)
    found = _values(line, last.start, last, _next_arguments(command, len(slots.arguments)), context)
    if len(slots.arguments) >= sum(param.required for param in command.arguments) and found.start == last.start:
        found.candidates.extend(select_all(last.text, _option_words(command, context, bool(last.text))))
    return found


def _next_arguments(command: Command, given: int) -> list[Param]:
    """Two, when an optional argument may be skipped."""
    left = command.arguments[given:] or [param for param in command.arguments if param.repeats]
    return list(left[: 2 if left[1:] and not left[0].required and left[1].required else 1])


def _values(line: str, start: int, last: Token, params: list[Param], context: Context) -> Completion:
    typed = last.text
    if "," in typed and not last.is_open:
        start, typed = line.rindex(",") + 1, typed.rpartition(",")[2]
    values = dict.fromkeys(value for param in params for value in param.kind.complete(context))
    return Completion(start, [quote(value) for value in select_all(typed, values)])


def _option_words(command: Command, context: Context, with_universal: bool) -> list[str]:
    words: list[str] = []
    for key, param in (command.options | (UNIVERSAL if with_universal else {})).items():
        if key not in context.words:
            words += param.kind.bare or [key if param.kind.implied is not None else f"{key}="]
    return words
