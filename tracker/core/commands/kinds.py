"""How one word of a command is read and completed. `arguments` has the kinds that verbs share."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, Literal, Protocol

from msgspec import Struct

from tracker.core.bestiary import BestiaryIndex
from tracker.core.combatant import Combatant
from tracker.core.commands.candidates import Candidate
from tracker.core.commands.refusal import Invalid
from tracker.core.dice.rolls import Die
from tracker.core.fight import Fight
from tracker.core.house_rules import HouseRule
from tracker.core.measuring.measures import Measures


class Vocabulary(Protocol):
    """The parts of a `Game` that give words their meaning."""

    @property
    def measures(self) -> Measures: ...
    @property
    def dice(self) -> Mapping[str, Die]: ...
    @property
    def rules(self) -> Sequence[HouseRule[Any]]: ...
    @property
    def conditions(self) -> Sequence[str]: ...
    @property
    def more_conditions(self) -> Sequence[str]: ...
    @property
    def upkeep(self) -> str: ...
    @property
    def bestiary(self) -> BestiaryIndex: ...
    @property
    def commands(self) -> Collection[str]: ...
    @property
    def spell_option(self) -> str: ...
    @property
    def action_phrases(self) -> Mapping[str, str]: ...
    @property
    def health(self) -> Callable[[Fight, Combatant], float | None]: ...


class Context(Struct, frozen=True):
    """Everything that a word may be read against."""

    fight: Fight
    games: Mapping[str, Vocabulary]
    words: Mapping[str, str]
    """The line's other words, by parameter."""
    is_draft: bool = False
    """The word is only being checked now, and will be read again when it is used."""
    typed: str = ""
    """The start of the word that is being completed. A long list of completions may be narrowed by it."""

    @property
    def game(self) -> Vocabulary:
        return self.games[self.fight.setup.game]


TopRow = Literal["never", "if needed", "preferred"]


class CandidateSource(Struct, frozen=True):
    """What a picker lists for one word of a command."""

    question: str
    candidates: Callable[[Context, str], Iterable[Candidate]]
    """It is given what has been typed of the word. The picker leaves out the candidates that do not match that."""
    top_row: TopRow = "if needed"
    """When Enter takes the top row unasked: if the line cannot run as it is, or after a hotkey even if it can."""
    takes_new_names: bool = False
    """A word that is no candidate is a new name, so the rules do not take an abbreviation for a candidate."""


class Kind(Struct, frozen=True):
    label: str
    """Stands for the word in the help. It is only for display."""
    read: Callable[[str, Context], object]
    complete: Callable[[Context], Iterable[str]] = lambda context: ()
    refers_to: Literal["place", "zone", "file", "command"] | None = None
    """Lets the screen fill the word in from the map, from the GM's files, or as a line of its own."""
    bare: Sequence[str] = ()
    """The values that may be typed with no key, as `run` is."""
    implied: str | None = None
    """The value that is meant when the key is typed alone."""
    prefix: str = ""
    """A short form of the key that goes before a number, as `+` does in `+2`."""
    is_never_flag: bool = False
    """The argument may be left out, but a word in its place is taken for it even if it looks like a flag."""
    takes_line: bool = False
    """The rest of the line is the value, as it was typed."""
    takes_words: bool = False
    """The remaining arguments together are the value."""
    arrows_set: str = ""
    """For an option with a `prefix` that the arrow keys raise and lower in a picker: what it is called."""
    takes_several: bool = False
    """It can name several combatants, and so a squad."""
    source: CandidateSource | None = None
    """Without this, a picker lists the words from `complete`."""


def _read_flag(text: str, context: Context) -> bool:
    if text.lower() not in ("yes", "no"):
        raise Invalid("This is a flag: give it alone, or with =no to turn it off")
    return text.lower() == "yes"


FLAG = Kind("", _read_flag, lambda context: ("yes", "no"), implied="yes")
