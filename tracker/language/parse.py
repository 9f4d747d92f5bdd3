"""From a line to a command and its words, sorted by parameter. The command reads the words itself."""

import re
from collections.abc import Container
from dataclasses import dataclass, field

from msgspec import Struct

from tracker.core.commands.command import Command, Param, read_option
from tracker.core.commands.kinds import FLAG, Context, Kind
from tracker.core.commands.reading import read_numbers
from tracker.core.commands.refusal import Incomplete, Invalid
from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.core.names import fold, things
from tracker.core.structs import replace
from tracker.core.words import did_you_mean, excerpt, listing, nearest, quote
from tracker.language.tokens import Token, tokens

UNIVERSAL = {"force": Param("force", FLAG), "faces": Param("faces", Kind("N,N,…", lambda text, _: read_numbers(text)))}
"""Options that any command takes."""


class Phrase(Struct, frozen=True):
    command: Command
    words: dict[str, str]
    rest: list[str]
    """The words of an argument that repeats."""
    forced: bool = False
    faces: tuple[int, ...] = ()


@dataclass
class Slots:
    """Tokens sorted into a command's parameters."""

    words: dict[str, str] = field(default_factory=dict)
    arguments: list[Token] = field(default_factory=list)
    faults: list[Invalid] = field(default_factory=list)


def find_command(word: str, fight: Fight, games: Games) -> Command:
    game = games[fight.setup.game]
    if command := game.command(word):
        return command
    if others := [other.title for other in games.values() if other.command(word)]:
        raise Invalid(f"{word} belongs to {listing(others)}, and this fight is {game.title}. help lists its verbs")
    fault = Incomplete if any(verb.startswith(word.lower()) for verb in game.commands) else Invalid
    raise fault(f"There is no verb {excerpt(word)}{did_you_mean(word, game.commands, 'help lists them')}")


def _as_option(token: Token, options: dict[str, Param]) -> tuple[str, str] | None:
    """The key and value that a word with no `=` is short for, if it is short for any."""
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


def sort_tokens(command: Command, given: list[Token]) -> Slots:
    slots, options = Slots(), command.keyed | UNIVERSAL
    required = sum(param.required for param in command.arguments)
    for token in given:
        if token.key is not None:
            option: tuple[str, str] | None = (token.key, token.text)
        else:
            # Until the arguments are in, a word is one of them even if it looks like a flag.
            option = _as_option(token, options) if len(slots.arguments) >= required else None
        if option is None and "faces" in slots.words and len(slots.arguments) >= required and token.text[:1].isdigit():
            slots.words["faces"] = f"{slots.words['faces'].rstrip(',')},{token.text}".lstrip(",")
        elif option is None:
            slots.arguments.append(token)
        elif option[0] not in options:
            fix = did_you_mean(option[0], options, f"See: help {command.verb}")
            slots.faults.append(Invalid(f"{command.verb} has no option {excerpt(option[0])}{fix}"))
        elif slots.words.setdefault(*option) != option[1]:
            both = f"{excerpt(slots.words[option[0]])} and {excerpt(option[1])}"
            slots.faults.append(Invalid(f"{option[0]} is given twice, as {both}. Keep one"))
    return slots


def parameters_for(command: Command, amount: int) -> list[Param]:
    """The arguments that so many words fill. An optional one gives way to required ones after it."""
    spare = amount - sum(param.required for param in command.arguments)
    filled = []
    for param in command.arguments:
        if param.required or spare > 0:
            filled.append(param)
            spare -= not param.required
    return filled


def _joined(given: list[Token], names: Container[str]) -> list[Token]:
    """Words that together are exactly someone's name, as `Goblin 2` is, made one."""
    found, at = [], 0
    while at < len(given):
        longest = range(min(at + 4, len(given)), at + 1, -1)
        end = next((end for end in longest if fold(" ".join(each.text for each in given[at:end])) in names), at + 1)
        found.append(replace(given[at], text=" ".join(each.text for each in given[at:end])))
        at = end
    return found


def readings(line: str, fight: Fight, games: Games) -> list[Phrase | Invalid]:
    """The line as written; then, if it differs, the line with unquoted names of several words joined up."""
    verb, *given = tokens(line)
    command = find_command(line[verb.start : verb.end], fight, games)
    if command.arguments and command.arguments[0].kind.takes_line:
        whole = len(given) == 1 and given[0].key is None and line[given[0].start] in '"“' and not given[0].is_open
        text = given[0].text.strip() if whole else line[verb.end :].strip()
        return [Phrase(command, {command.arguments[0].key: text} if text else {}, [])]
    if given and given[-1].is_open:
        raise Incomplete('A quote is left open. Close it with "')
    slots = sort_tokens(command, given)
    if slots.faults:
        raise slots.faults[0]
    context = Context(fight, games, slots.words)
    universal = {
        key: read_option(param, slots.words.pop(key), context) for key, param in UNIVERSAL.items() if key in slots.words
    }
    faces = universal.get("faces")
    blank = Phrase(command, slots.words, [], bool(universal.get("force")), faces if isinstance(faces, tuple) else ())
    found = [_filled(blank, slots.arguments)]
    if len(slots.arguments) > 1:
        joined = _joined(slots.arguments, {fold(thing.name) for thing in things(fight)})
        found += [_filled(blank, joined)] if len(joined) < len(slots.arguments) else []
    return found


def _filled(phrase: Phrase, arguments: list[Token]) -> Phrase | Invalid:
    params = parameters_for(phrase.command, len(arguments))
    texts, words, rest = [token.text for token in arguments], dict(phrase.words), list[str]()
    for param in params:
        if param.repeats:
            rest, texts = texts, []
        elif texts and param.key not in words:
            taken = len(texts) if param.kind.takes_words else 1
            words[param.key], texts = " ".join(texts[:taken]), texts[taken:]
    return _surplus(phrase.command, arguments, texts) if texts else replace(phrase, words=words, rest=rest)


def _surplus(command: Command, arguments: list[Token], extra: list[str]) -> Invalid:
    word, options = extra[0], command.options | UNIVERSAL
    spoken = [
        each for key, param in options.items() for each in param.kind.bare or [key + "=" * (param.kind.implied is None)]
    ]
    fault = Incomplete if any(each.startswith(word.lower()) for each in spoken) else Invalid
    if close := nearest(word, spoken):
        fix = f"Did you mean {close}?"
    elif word.isdigit() and (short := [each.kind.prefix + word for each in options.values() if each.kind.prefix]):
        fix = f"Did you mean {listing(short, 'or')}?"
    elif word[:1].isalpha() and len(arguments) > len(extra):
        fix = f"A name with spaces needs quotes: {quote(arguments[-len(extra) - 1].text + ' ' + word)[:70]}"
    else:
        fix = f"Try: {command.examples[0]}"
    return fault(f"{command.verb} has no use for {excerpt(word)}. {fix}")
