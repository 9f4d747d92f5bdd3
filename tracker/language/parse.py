"""Finds a line's command, and matches its words to the parameters. The command then reads their values itself."""

import re
from collections.abc import Sequence

from msgspec import Struct, field

from tracker.core import limits
from tracker.core.commands.command import Command, Param, read_option
from tracker.core.commands.kinds import FLAG, Context, Kind
from tracker.core.commands.reading import read_number, read_numbers
from tracker.core.commands.refusal import Incomplete, Invalid
from tracker.core.dice.notation import looks_like_dice
from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.core.names import first_copies, matches, taken_names, things
from tracker.core.spelling import fold
from tracker.core.structs import replace
from tracker.core.words import did_you_mean, excerpt, listing, nearest, quote
from tracker.language.file_paths import dropped_path
from tracker.language.tokens import LONGEST_UNQUOTED_NAME, Token, text_of, tokens

FATE_FACES = {"+": "1", "-": "-1"}


def _read_faces(text: str, context: Context) -> tuple[int, ...]:
    return tuple(read_number(FATE_FACES.get(part.strip(), part.strip()), -1) for part in text.split(","))


RESULTS = Kind("N,…", lambda text, _: read_numbers(text, -limits.NUMBER))
UNIVERSAL = {
    "force": Param("force", FLAG),
    "faces": Param("faces", Kind("N,N,…", _read_faces)),
    "total": Param("total", RESULTS),
    "dots": Param("dots", RESULTS),
}
"""Options that any command takes."""


class Phrase(Struct, frozen=True):
    """A parsed line."""

    command: Command
    words: dict[str, str]
    """The text given for each parameter, by its key."""
    rest: list[str]
    """The words of an argument that repeats."""
    forced: bool = False
    faces: tuple[int, ...] = ()
    results: tuple[int, ...] = ()
    """What real dice came to, given in place of their faces."""

    @property
    def has_real_dice(self) -> bool:
        return bool(self.faces or self.results)


class SortedTokens(Struct):
    """A line's tokens, divided into options and arguments."""

    options: dict[str, str] = field(default_factory=dict)
    arguments: list[Token] = field(default_factory=list)
    faults: list[Invalid] = field(default_factory=list)
    """These are collected and not raised, so that a faulty line can still be completed."""


def with_verb(line: str) -> str:
    """Dice alone mean `roll`, and so does the `/r` of a chat program."""
    return f"roll {line}" if line and looks_like_dice(line.split()[0]) else line


def find_command(word: str, fight: Fight, games: Games) -> Command:
    game = games[fight.setup.game]
    if command := game.command(word):
        return command
    is_unfinished = any(verb.startswith(word.lower()) for verb in game.commands)
    if not is_unfinished and (others := [other.title for other in games.values() if other.command(word)]):
        raise Invalid(f"{word} belongs to {listing(others)}, and this fight is {game.title}. help lists its verbs")
    fault = Incomplete if is_unfinished else Invalid
    raise fault(f"There is no verb {excerpt(word)}{did_you_mean(word, game.commands, 'help lists them')}")


def short_option(token: Token, options: dict[str, Param]) -> tuple[str, str] | None:
    """Returns the key and value that a word such as `secret`, `pc` or `x3` stands for, if it stands for any."""
    word = token.text.lower()
    if token.quoted:
        return None
    for key, param in options.items():
        kind = param.kind
        if word == key and kind.implied is not None:
            return key, kind.implied
        if word in kind.bare:
            return key, word
        if kind.prefix and re.fullmatch(re.escape(kind.prefix) + r"-?[0-9]+", word):
            return key, word.removeprefix(kind.prefix)
    return None


def sort_tokens(command: Command, given: list[Token]) -> SortedTokens:
    found, known = SortedTokens(), command.keyed | UNIVERSAL
    for token in given:
        if token.key is not None:
            _add_option(found, command, token.key, token.text)
        elif len(found.arguments) < command.leading:
            # Until the leading arguments are in, a word is one of them even if it looks like a flag.
            found.arguments.append(token)
        elif option := short_option(token, known):
            _add_option(found, command, *option)
        elif "faces" in found.options and token.text[:1].isdigit():
            # Faces may be typed with spaces between them, as in `faces=1, 2`.
            found.options["faces"] = f"{found.options['faces'].rstrip(',')},{token.text}".lstrip(",")
        else:
            found.arguments.append(token)
    return found


def _add_option(found: SortedTokens, command: Command, key: str, value: str) -> None:
    if key not in command.keyed and key not in UNIVERSAL:
        fix = did_you_mean(key, command.keyed | UNIVERSAL, f"See: help {command.verb}")
        found.faults.append(Invalid(f"{command.verb} has no option {excerpt(key)}{fix}"))
    elif found.options.setdefault(key, value) != value:
        both = f"{excerpt(found.options[key])} and {excerpt(value)}"
        found.faults.append(Invalid(f"{key} is given twice, as {both}. Keep one"))


def parameters_for(command: Command, amount: int) -> list[Param]:
    """Returns the parameters that `amount` arguments fill. Optional ones are filled only if there are enough."""
    spare = amount - sum(param.required for param in command.arguments)
    filled = []
    for param in command.arguments:
        if param.required:
            filled.append(param)
        elif spare > 0:
            filled.append(param)
            spare -= 1
    return filled


def option_words(param: Param) -> Sequence[str]:
    """Returns the ways to start typing an option: its values if they need no key, or else its key."""
    if param.kind.bare:
        return param.kind.bare
    return [f"{param.key}=" if param.kind.implied is None else param.key]


def parse_line(line: str, fight: Fight, games: Games) -> list[Phrase | Invalid]:
    """Returns the ways to understand a line, to be tried in order. One that does not fit the verb is an `Invalid`.

    The first takes each word on its own. If some words together are a name, as `Goblin 2` is, a second joins them.
    """
    verb, *given = tokens(line)
    command = find_command(line[verb.start : verb.end], fight, games)
    if command.arguments and command.arguments[-1].kind.takes_line:
        *leading, last = command.arguments
        words = {param.key: token.text for param, token in zip(leading, given, strict=False)}
        if text := _free_text(line, [verb, *given][len(words)], given[len(words) :]):
            words[last.key] = text
        return [Phrase(command, words, [])]
    given = _with_file_argument(line, command, _with_file_options(line, command, given))
    if given and given[-1].is_open:
        raise Incomplete('A quote is left open. Close it with "')
    phrases = _phrases(command, given, fight, games)
    if as_name := _with_flag_as_name(command, given, fight):
        phrases += _phrases(command, as_name, fight, games)
    return phrases


def _with_flag_as_name(command: Command, given: list[Token], fight: Fight) -> list[Token] | None:
    """A flag may stand where an optional name could, as `dis` does for a Displacer. Reads it as that name."""
    at = command.leading
    if not (at < len(given) and at < len(command.arguments) and command.arguments[at].kind.refers_to == "place"):
        return None
    word = given[at]
    if word.key is None and short_option(word, command.keyed) and matches(word.text, things(fight)):
        return [*given[:at], replace(word, quoted=True), *given[at + 1 :]]
    return None


def _phrases(command: Command, given: list[Token], fight: Fight, games: Games) -> list[Phrase | Invalid]:
    found = sort_tokens(command, given)
    if found.faults:
        raise found.faults[0]
    phrase = _with_options(command, found.options, Context(fight, games, found.options))
    phrases = [_with_arguments(phrase, found.arguments)]
    if len(found.arguments) > 1:
        joined = join_names(found.arguments, fight)
        if len(joined) < len(found.arguments):
            phrases.append(_with_arguments(phrase, joined))
    return phrases


def _free_text(line: str, previous: Token, given: list[Token]) -> str:
    """Returns the rest of the line as it was typed. Only quotes round the whole of it are removed."""
    if len(given) == 1:
        (only,) = given
        if only.key is None and line[only.start] in '"“' and not only.is_open:
            return only.text.strip()
    return line[previous.end :].strip()


def _with_file_argument(line: str, command: Command, given: list[Token]) -> list[Token]:
    """Makes one token of a file argument, so that no part of the path is taken for a flag or an option."""
    params = command.arguments
    position = next((index for index, param in enumerate(params) if param.kind.refers_to == "file"), None)
    if position is None:
        return given
    indexes = _argument_indexes(command, given)[position:]
    if not indexes:
        return given
    takes_words = params[position].kind.takes_words
    first = indexes[0]
    if path := dropped_path(line, given[first], given[first].start):
        retokenised = [*given[:first], path, *_with_file_options(line, command, tokens(line, path.end))]
        # If more of the name follows, the quotes or backslashes were part of the name after all.
        if not takes_words or _argument_indexes(command, retokenised)[-1] == first:
            return retokenised
    last = indexes[-1] if takes_words else first
    words = given[first : last + 1]
    text = " ".join(word.text if word.key is None else line[word.start : word.end] for word in words)
    whole = Token(words[0].start, words[-1].end, text, quoted=True, is_open=words[-1].is_open)
    return [*given[:first], whole, *given[last + 1 :]]


def _argument_indexes(command: Command, given: list[Token]) -> list[int]:
    """Returns where the arguments are in a line that names a file. A word such as `a=b.csv` counts as one."""
    known = command.keyed | UNIVERSAL
    required = sum(param.required for param in command.arguments)
    indexes: list[int] = []
    for index, token in enumerate(given):
        if token.key is None:
            is_argument = len(indexes) < required or not short_option(token, known)
        else:
            is_argument = token.key not in known and _is_part_of_path(token, is_first=not indexes)
        if is_argument:
            indexes.append(index)
    return indexes


def _is_part_of_path(token: Token, *, is_first: bool) -> bool:
    """Tells a path with an `=` in it from a mistyped option, which deserves its own refusal."""
    has_plain_key = re.fullmatch(r"[\w-]+", token.key or "")
    has_ending_or_escape = re.search(r"\.[A-Za-z]\w*$|\\", token.text)
    return bool(has_ending_or_escape or (is_first and not has_plain_key))


def _with_file_options(line: str, command: Command, given: list[Token]) -> list[Token]:
    """Decodes the value of each option that names a file."""
    keys = {key for key, param in command.keyed.items() if param.kind.refers_to == "file"}
    index = 0
    while keys and index < len(given):
        word = given[index]
        if word.key in keys:
            keys.remove(word.key)
            if path := dropped_path(line, word, line.index("=", word.start) + 1):
                given = [*given[:index], replace(path, key=word.key), *tokens(line, path.end)]
        index += 1
    return given


def _with_options(command: Command, options: dict[str, str], context: Context) -> Phrase:
    """Returns a phrase with no arguments yet. The universal options are read here, since no command declares them."""
    universal = {key: read_option(param, options[key], context) for key, param in UNIVERSAL.items() if key in options}
    own = {key: text for key, text in options.items() if key not in UNIVERSAL}
    faces, total, dots = (_numbers(universal.get(key)) for key in ("faces", "total", "dots"))
    if total and dots:
        raise Invalid("Give total= or dots=, not both")
    return Phrase(command, own, [], bool(universal.get("force")), faces, total or dots)


def _numbers(value: object) -> tuple[int, ...]:
    return value if isinstance(value, tuple) else ()


def join_names(given: list[Token], fight: Fight) -> list[Token]:
    """Makes one token of each run of words that is exactly a name. The longest run wins."""
    names = taken_names(fight) | first_copies(fight).keys()
    joined, start = [], 0
    while start < len(given):
        ends = range(min(start + LONGEST_UNQUOTED_NAME, len(given)), start + 1, -1)
        end = next((end for end in ends if fold(text_of(given[start:end])) in names), start + 1)
        joined.append(replace(given[start], end=given[end - 1].end, text=text_of(given[start:end])))
        start = end
    return joined


def _with_arguments(phrase: Phrase, arguments: list[Token]) -> Phrase | Invalid:
    words = dict(phrase.words)
    left = [token.text for token in arguments]
    rest: list[str] = []
    for param in parameters_for(phrase.command, len(arguments)):
        if param.repeats:
            rest, left = left, []
        elif left and param.key not in words:
            taken = len(left) if param.kind.takes_words else 1
            words[param.key], left = " ".join(left[:taken]), left[taken:]
    if left:
        return _too_many_words(phrase.command, arguments, left)
    return replace(phrase, words=words, rest=rest)


def _too_many_words(command: Command, arguments: list[Token], extra: list[str]) -> Invalid:
    """Refuses the first word that no parameter takes, with a guess at what was meant."""
    word, options = extra[0], (command.options | UNIVERSAL).values()
    known = [each for param in options for each in option_words(param)]
    if close := nearest(word, known):
        fix = f"Did you mean {close}?"
    elif word.isdigit() and (short := [param.kind.prefix + word for param in options if param.kind.prefix]):
        fix = f"Did you mean {listing(short, 'or')}?"
    elif word[:1].isalpha() and len(arguments) > len(extra):
        previous = arguments[-len(extra) - 1].text
        fix = f"A name with spaces needs quotes: {quote(f'{previous} {word}')[:70]}"
    else:
        fix = f"Try: {command.examples[0]}"
    fault = Incomplete if any(each.startswith(word.lower()) for each in known) else Invalid
    return fault(f"{command.verb} has no use for {excerpt(word)}. {fix}")
