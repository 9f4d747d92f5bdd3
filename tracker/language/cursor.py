"""Works out what the word at the cursor is for. Completion and the picker both start from this."""

from msgspec import Struct

from tracker.core.commands.command import Command, Param
from tracker.core.commands.kinds import Context
from tracker.core.fight import Fight, Seat
from tracker.core.game import Games
from tracker.language.parse import join_names, parameters_for, sort_tokens
from tracker.language.tokens import Token, tokens


class WordAtCursor(Struct, frozen=True):
    command: Command
    context: Context
    """It holds the words that come before this one."""
    token: Token
    params: list[Param]
    """The parameters that the word could be a value of."""
    start: int
    """Where the value begins in the line: after any key, and after the last comma of a list."""
    typed: str
    may_be_option: bool
    """Whether the required arguments are in, and this is the start of a word."""


def tokens_to_cursor(line: str) -> list[Token]:
    """`line` is the text up to the cursor. If it ends between words, the last token is an empty one."""
    given = tokens(line)
    if not given or given[-1].end < len(line):
        given.append(Token(len(line), len(line), ""))
    return given


def word_at_cursor(line: str, fight: Fight, games: Games, seat: Seat | None = None) -> WordAtCursor | None:
    """Returns None while the verb is being typed, for a verb that is not this seat's, and in free text."""
    verb, *given = tokens_to_cursor(line)
    command = games[fight.setup.game].command(verb.text)
    if not (given and command and command.is_for(seat, fight)):
        return None
    if any(param.kind.takes_line for param in command.arguments[: len(given)]):
        return None
    last, earlier = given[-1], sort_tokens(command, given[:-1])
    arguments = join_names(earlier.arguments, fight) if earlier.arguments[1:] else earlier.arguments
    filled = zip(parameters_for(command, len(arguments) + 1), arguments, strict=False)
    context = Context(fight, games, earlier.options | {param.key: token.text for param, token in filled})
    if last.key is None:
        start, params = last.start, _next_arguments(command, len(arguments))
    else:
        start = line.index("=", last.start) + 1
        params = [command.keyed[last.key]] if last.key in command.keyed else []
    typed = last.text
    if "," in typed and not last.is_open:
        start, typed = line.rindex(",") + 1, typed.rpartition(",")[2]
    has_required_arguments = len(arguments) >= sum(param.required for param in command.arguments)
    return WordAtCursor(command, context, last, params, start, typed, has_required_arguments and start == last.start)


def _next_arguments(command: Command, given: int) -> list[Param]:
    """Returns the parameter that comes next, and the one after it too if the first may be left out."""
    left = command.arguments[given:] or [param for param in command.arguments if param.repeats]
    if len(left) > 1 and not left[0].required and left[1].required:
        return list(left[:2])
    return list(left[:1])
