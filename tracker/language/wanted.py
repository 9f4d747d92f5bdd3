"""Lists what a line wants next, narrowed by what has been typed of it. The rules are not run here."""

from collections.abc import Iterable
from functools import partial

from msgspec import Struct

from tracker.core.commands.candidates import Candidate
from tracker.core.commands.command import Command, Param
from tracker.core.commands.kinds import CandidateSource, Context, TopRow
from tracker.core.fight import Fight, Seat
from tracker.core.game import Games
from tracker.core.grid.cells import cell_named
from tracker.core.labels import labels
from tracker.core.names import select_all
from tracker.core.spelling import fold
from tracker.language.cursor import WordAtCursor, word_at_cursor
from tracker.language.parse import short_option


class Wanted(Struct, frozen=True):
    command: Command
    source: CandidateSource
    candidates: list[Candidate]
    head: str
    """The line before the word. A candidate's wording goes between this and `tail`."""
    typed: str
    adjustable: Param | None
    """The option that the arrow keys can set, if there is one and the line has not given it."""
    tail: str = ""
    """An option that was typed in the word's place, as `+2` can be before a target is named."""

    @property
    def is_exact(self) -> bool:
        """Whether what was typed is the whole of a candidate."""
        return any(fold(each.label) == fold(self.typed) for each in self.candidates)


def wanted(line: str, fight: Fight, games: Games, seat: Seat | None = None) -> Wanted | None:
    """`line` is the text up to the cursor. Returns None if there is nothing to list."""
    word = word_at_cursor(line, fight, games, seat)
    source = _source(word) if word else None
    if word is None or source is None or _is_cell(word):
        return None
    head = line[: word.start]
    unused = (param for key, param in word.command.options.items() if key not in word.context.words)
    adjustable = next((param for param in unused if param.kind.arrows_set), None)
    if candidates := narrowed(source.candidates(word.context, word.typed), word.typed, fight):
        return Wanted(word.command, source, candidates, head, word.typed, None if word.typed else adjustable)
    is_option = word.token.key is None and short_option(word.token, word.command.options)
    if is_option and word.params and (candidates := list(source.candidates(word.context, ""))):
        return Wanted(word.command, source, candidates, head, "", None, f" {word.typed}")
    return None


def _source(word: WordAtCursor) -> CandidateSource | None:
    if not word.params:
        return word.command.follow_up if word.may_be_option else None
    param = word.params[0]
    # Nothing says which of a list of traits, or of all the names there are, is the likeliest.
    top_row: TopRow = "never" if not word.typed and (param.repeats or word.command.is_destructive) else "if needed"
    return param.kind.source or CandidateSource(
        f"{param.key}?", partial(_completions, word.command, word.params), top_row
    )


def _completions(command: Command, params: list[Param], context: Context, typed: str) -> Iterable[Candidate]:
    """Those whom the verb's hotkey would choose by itself, such as the fallen for `defeat`, come first."""
    is_subject = command.subject and params[0] in command.arguments[:1]
    likely = {who.id for who in command.subject(context.fight, None)} if command.subject and is_subject else set()
    people = {who.name: who for who in context.fight.combatants.values()}
    for value in dict.fromkeys(value for param in params for value in param.kind.complete(context)):
        who = people.get(value)
        yield Candidate.of(who, tier=0 if who.id in likely else 1) if who else Candidate.named(value, tier=1)


def _is_cell(word: WordAtCursor) -> bool:
    """`C4` must stay a cell, although it is also short for Cultist 4."""
    takes_place = any(param.kind.refers_to == "place" for param in word.params)
    return takes_place and word.context.fight.grid is not None and cell_named(word.typed) is not None


def narrowed(candidates: Iterable[Candidate], typed: str, fight: Fight) -> list[Candidate]:
    """Keeps the closest matches there are: the whole label, else its start, a token's label, or a later word."""
    listed, text = list(candidates), fold(typed)
    if not text:
        return listed
    starting = set(select_all(typed, (each.label for each in listed)))
    tokens = labels(fight) if any(each.who for each in listed) else {}
    return (
        [each for each in listed if fold(each.label) == text]
        or [each for each in listed if each.label in starting]
        or [each for each in listed if fold(tokens.get(each.who or 0, "")) == text]
        or [each for each in listed if text in fold(each.label).split()]
        or [each for each in listed if any(word.startswith(text) for word in fold(each.label).split())]
    )
