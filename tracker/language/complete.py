"""Lists the ways to complete the word at the cursor."""

from msgspec import Struct

from tracker.core.commands.command import Command, Param
from tracker.core.commands.kinds import Context
from tracker.core.fight import Fight, Seat
from tracker.core.game import Games
from tracker.core.names import select_all
from tracker.core.words import quote
from tracker.language.parse import UNIVERSAL, option_words, parameters_for, sort_tokens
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
        verbs = (verb for verb, command in game.commands.items() if command.is_for(seat))
        return Completion(last.start, select_all(last.text, verbs))
    command = game.command(given[0].text)
    if command is None or not command.is_for(seat) or any(param.kind.takes_line for param in command.arguments):
        return Completion(last.start, [])
    earlier = sort_tokens(command, given[1:-1])
    amount = len(earlier.arguments)
    filled = zip(parameters_for(command, amount + 1), earlier.arguments, strict=False)
    context = Context(fight, games, earlier.options | {param.key: token.text for param, token in filled})
    if last.key is not None:
        param = command.keyed.get(last.key)
        start = line.index("=", last.start) + 1
        return _values(line, start, last, [param] if param else [], context)
    found = _values(line, last.start, last, _next_arguments(command, amount), context)
    has_required_arguments = amount >= sum(param.required for param in command.arguments)
    if has_required_arguments and found.start == last.start:
        found.candidates.extend(_unused_options(command, last.text, context))
    return found


def _next_arguments(command: Command, given: int) -> list[Param]:
    """Returns the parameter that comes next, and the one after it too if the first may be left out."""
    left = command.arguments[given:] or [param for param in command.arguments if param.repeats]
    if len(left) > 1 and not left[0].required and left[1].required:
        return list(left[:2])
    return list(left[:1])


def _values(line: str, start: int, last: Token, params: list[Param], context: Context) -> Completion:
    """Completes a value of any of the parameters. In a list with commas, only the last item is completed."""
    typed = last.text
    if "," in typed and not last.is_open:
        start, typed = line.rindex(",") + 1, typed.rpartition(",")[2]
    values = dict.fromkeys(value for param in params for value in param.kind.complete(context))
    return Completion(start, [quote(value) for value in select_all(typed, values)])


def _unused_options(command: Command, typed: str, context: Context) -> list[str]:
    """The universal options are offered only once a word has been started, so that they do not crowd every list."""
    options = command.options | UNIVERSAL if typed else command.options
    unused = (param for key, param in options.items() if key not in context.words)
    return select_all(typed, (word for param in unused for word in option_words(param)))
