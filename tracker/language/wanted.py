"""Lists what a line wants next, narrowed by what has been typed of it. The rules are not run here."""

from collections.abc import Iterable
from functools import partial

from msgspec import Struct

from tracker.core.commands.candidates import Candidate
from tracker.core.commands.command import Command, Param
from tracker.core.commands.kinds import Context, Listing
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
    listing: Listing
    candidates: list[Candidate]
    head: str
    """The line before the word. A candidate's wording goes between this and `tail`."""
    typed: str
    tail: str = ""
    """An option that was typed in the word's place, as `+2` can be before a target is named."""

    @property
    def is_exact(self) -> bool:
        """Whether what was typed is the whole of a candidate."""
        return any(fold(each.label) == fold(self.typed) for each in self.candidates)


def wanted(line: str, fight: Fight, games: Games, seat: Seat | None = None) -> Wanted | None:
    """`line` is the text up to the cursor. Returns None if there is nothing to list."""
    word = word_at_cursor(line, fight, games, seat)
    listing = _listing(word) if word else None
    if word is None or listing is None or _is_cell(word):
        return None
    head = line[: word.start]
    if candidates := narrowed(listing.candidates(word.context, word.typed), word.typed, fight):
        return Wanted(word.command, listing, candidates, head, word.typed)
    is_option = word.token.key is None and short_option(word.token, word.command.options)
    if is_option and word.params and (candidates := list(listing.candidates(word.context, ""))):
        return Wanted(word.command, listing, candidates, head, "", f" {word.typed}")
    return None


def _listing(word: WordAtCursor) -> Listing | None:
    if not word.params:
        return word.command.follow_up if word.may_be_option else None
    param = word.params[0]
    return param.kind.listing or Listing(f"{param.key}?", partial(_completions, word.params))


def _completions(params: list[Param], context: Context, typed: str) -> Iterable[Candidate]:
    people = {who.name: who for who in context.fight.combatants.values()}
    for value in dict.fromkeys(value for param in params for value in param.kind.complete(context)):
        yield Candidate.of(people[value]) if value in people else Candidate.named(value)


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
