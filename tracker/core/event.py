"""One line of the log. It is worded when it happens, for the GM and for the players, and saved as it is."""

from collections.abc import Container, Iterable
from typing import Literal, TypedDict

from msgspec import Struct, field

from tracker.core.combatant import Combatant
from tracker.core.grid.cells import Block, Cell
from tracker.core.map import Declared, Template
from tracker.core.state import Id, State
from tracker.core.structs import replace
from tracker.core.words import listing

Topic = Literal[
    "answer", "attack", "dice", "effect", "fight", "map", "move", "note", "reaction", "roll", "roster", "round",
    "ruling", "say", "setup", "turn", "undo", "wound",
]  # fmt: skip
"""What an event is about. "dice" is for spending or regaining dice or points, and is not told of a closed foe.
"fight" opens the next fight of the evening."""


class Figures(State, frozen=True):
    """What an event adds to the statistics of its first participant."""

    turns: int = field(default=0, name="turn")
    checks: int = field(default=0, name="check")
    rerolled: int = 0
    paid: int = 0
    wounds: int = 0
    healed: int = 0
    rolled: int = field(default=0, name="dots")
    """The total of the dice, in the game's `roll_unit`."""
    expected: float = 0
    """What those dice give on average."""
    harm: int = 0
    """All the harm that came their way. `wounds` leaves out what temporary points took, and what went past 0."""
    is_hurt: bool = False
    """A closed foe took some harm. It is set only in a player's log, in place of the amounts."""


class Claim(State, frozen=True):
    """An attack, area or effect that has harmed someone or may be about to. The statistics credit harm by these."""

    victim: Id
    by: Id | None = None
    amount: int | None = None
    """It is None if the GM has yet to give it."""
    missed: bool = False
    is_amount_secret: bool = False
    """The amount would tell a player something of a closed foe's sheet."""


class Site(State, frozen=True):
    """Where on the map a change is made, so that only those who can see the place are told of it."""

    blocks: tuple[Block, ...] = ()
    sides: tuple[tuple[Cell, Cell], ...] = ()
    """The cells on either side of each thin wall or door."""
    links: tuple[tuple[Id, Id], ...] = ()
    """The zones at either end of each link."""
    heading: str = ""
    """The words before the cells that a seat sees, if it sees only some. Without them, it is told nothing."""
    if_out_of_sight: str = ""
    """The wording for a seat that cannot see one of the links. Without it, that seat is told nothing."""
    template: Template | None = None
    """An area has this or `zones`. It is told to a seat that sees any of its ground, or any of its `people`."""
    zones: tuple[Id, ...] = ()
    people: tuple[Id, ...] = ()

    @property
    def is_area(self) -> bool:
        return bool(self.template or self.zones)

    @classmethod
    def of_declared(cls, area: Declared) -> "Site":
        zones = (area.aimed_zone,) if area.aimed_zone else area.zones
        return cls(template=area.template, zones=zones, people=(area.by,) if area.by else ())


class Event(State, frozen=True):
    topic: Topic
    text: str
    """The GM's wording."""
    about: tuple[Id, ...] = ()
    """Its participants: the combatants and places that it names. The one who acts is first, and `listed` are last."""
    faces: tuple[str, ...] = ()
    entered: bool = False
    """The faces were typed in from real dice."""
    result: str = ""
    success: bool | None = None
    readout: str = ""
    """The dice body or hit points, before and after."""
    working: str = ""
    secret: bool = False
    """Only the GM is told, even if players can see everyone in it."""
    only_for: tuple[str, ...] = ()
    """If any seats are named, no other player is told. Under `rule fog own` the players do not all see the same."""
    read_by: tuple[str, ...] = ()
    """Under `rule fog own`, the seats that read it although someone in it is hidden from the others."""
    insiders: dict[str, tuple[Id, ...]] = field(default_factory=dict)
    """In a change of several commands, each event has these in place of its entry."""
    site: Site | None = None
    """It is used to work out `only_for` and `in_part`, and is not saved."""
    in_part: dict[str, str] = field(default_factory=dict)
    """By seat, the wording of a change to the map that some see only a part of."""
    figures: Figures = Figures()
    claims: tuple[Claim, ...] = ()
    fell: tuple[Id, ...] = ()
    """The participants who were defeated or lost the last of their health. Those in `rose` are back on their feet."""
    rose: tuple[Id, ...] = ()
    hidden: tuple[Id, ...] = ()
    """The participants that were hidden from players at the time."""
    listed: tuple[tuple[Id, str], ...] = ()
    """The id and name of each combatant in the text's list of names, if it has one."""
    around: tuple[str, str] | None = None
    """The words before and after that list."""
    if_nobody: str = ""
    """The word that replaces the list when all of it is hidden. Without one, the event is not told at all."""
    if_unseen: str = ""
    """Under fog, the words before the list for a player who cannot see the one who acts. No words follow it."""
    if_alone: str = ""
    """Under `rule fog own`, the words after the name for a player who can see only one of the list."""
    introduces: bool = False
    """It brings in its participants, so it may be told though they were hidden before. This is never saved."""
    shows_turn: bool = False
    """Whoever has the turn comes into view in it, so the turn is no longer a secret one."""
    is_about_closed_foe: bool = field(default=False, name="veiled")
    """Its first participant was a foe whose exact state players could not know."""
    if_closed: str | None = field(default=None, name="outward")
    """The players' wording when it is about a closed foe. If this is empty, they are told nothing."""
    result_if_closed: str | None = None
    """The players' `result` when it is about a closed foe, whose total would give its bonus away."""

    @property
    def essential(self) -> tuple[Id, ...]:
        """The participants that the event cannot be told without: all but those in its list."""
        return self.about[: len(self.about) - len(self.listed)]

    def worded_without(self, hidden: Container[Id]) -> str | None:
        """Words it for someone who cannot see those participants. Returns None if nothing is left to tell."""
        if not any(key in hidden for key in self.about):
            return self.text
        seen = [name for key, name in self.listed if key not in hidden]
        if self.if_unseen and self.about[0] in hidden:
            return self.if_unseen + listing(seen) if seen else None
        if self.around is None or any(key in hidden for key in self.essential):
            return None
        if self.if_alone and len(seen) == 1:
            return seen[0] + self.if_alone
        names = listing(seen) or self.if_nobody
        return self.around[0] + names + self.around[1] if names else None


class EventDetails(TypedDict, total=False):
    """The fields of an event that a rule may give."""

    faces: tuple[str, ...]
    entered: bool
    result: str
    success: bool | None
    readout: str
    working: str
    secret: bool
    only_for: tuple[str, ...]
    site: Site | None
    introduces: bool
    figures: Figures
    if_closed: str
    result_if_closed: str


class EventChanges(TypedDict, total=False):
    """The fields of an event that a rule may change once it is logged."""

    text: str
    site: Site | None


class ListSentence(Struct, frozen=True):
    """A sentence that lists combatants. The list is kept apart, so that each audience hears only of those it can see.

    Start one with `names_of`, and add the words on either side with `+`.
    """

    people: tuple[Combatant, ...]
    if_nobody: str
    before: str = ""
    after: str = ""
    if_unseen: str = ""
    if_alone: str = ""

    def __add__(self, words: str) -> "ListSentence":
        return replace(self, after=self.after + words)

    def __radd__(self, words: str) -> "ListSentence":
        return replace(self, before=words + self.before)

    def __str__(self) -> str:
        return self.before + (listing(who.name for who in self.people) or self.if_nobody) + self.after


Sentence = str | ListSentence


def names_of(
    people: Iterable[Combatant], if_nobody: str = "", *, if_unseen: str = "", if_alone: str = ""
) -> ListSentence:
    """The other wordings are described in `Event`."""
    return ListSentence(tuple(people), if_nobody, if_unseen=if_unseen, if_alone=if_alone)
