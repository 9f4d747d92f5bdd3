"""Lists the ways to complete the word at the cursor."""

from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec import Struct, field

from tracker.core.commands.command import Command
from tracker.core.commands.kinds import Context
from tracker.core.fight import Fight, Seat
from tracker.core.game import Games
from tracker.core.names import select_all
from tracker.core.structs import replace
from tracker.core.words import quote
from tracker.language.cursor import tokens_to_cursor, word_at_cursor
from tracker.language.parse import UNIVERSAL, option_words


class FileRow(Struct, frozen=True):
    label: str
    path: Path


class Completion(Struct, frozen=True):
    start: int
    """The candidates replace the line from here to the cursor."""
    candidates: list[str]
    files: Mapping[str, FileRow] = field(default_factory=dict)
    """If the candidates are files, this has the row for each."""
    note: Callable[[Path], str] = lambda path: ""
    """Says what is in a file. It may have to read it."""


def complete(line: str, fight: Fight, games: Games, seat: Seat | None = None) -> Completion:
    """`line` is the text up to the cursor."""
    verb, *given = tokens_to_cursor(line)
    if not given:
        verbs = (verb for verb, command in games[fight.setup.game].commands.items() if command.is_for(seat, fight))
        return Completion(verb.start, select_all(verb.text, verbs))
    if _takes_command(games[fight.setup.game].command(verb.text)):
        # What is asked for runs with the GM's rights, so every verb is offered. The names are still those of `fight`.
        start = given[0].start
        if _takes_command(games[fight.setup.game].command(given[0].text)):
            return Completion(start, [])
        inner = complete(line[start:], fight, games)
        return Completion(start + inner.start, inner.candidates)
    word = word_at_cursor(line, fight, games, seat)
    if word is None:
        return Completion(given[-1].start, [])
    context = replace(word.context, typed=word.typed)
    values = dict.fromkeys(value for param in word.params for value in param.kind.complete(context))
    candidates = [quote(value) for value in select_all(word.typed, values)]
    if word.may_be_option:
        candidates += _unused_options(word.command, word.typed, word.context)
    return Completion(word.start, candidates)


def _takes_command(command: Command | None) -> bool:
    return command is not None and any(param.kind.refers_to == "command" for param in command.arguments)


def _unused_options(command: Command, typed: str, context: Context) -> list[str]:
    """The universal options are offered only once a word has been started, so that they do not crowd every list."""
    options = command.options | UNIVERSAL if typed else command.options
    unused = (param for key, param in options.items() if key not in context.words)
    return select_all(typed, (word for param in unused for word in option_words(param)))
