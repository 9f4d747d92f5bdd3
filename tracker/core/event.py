"""One line of the log, worded when it happened and saved as it is."""

from typing import Literal

from msgspec import field

from tracker.core.fight import Id, State

Topic = Literal[
    "answer", "attack", "dice", "effect", "map", "move", "note", "reaction", "roll", "roster", "round", "ruling",
    "say", "setup", "turn", "undo", "wound",
]  # fmt: skip


class Event(State, frozen=True):
    topic: Topic
    text: str
    about: tuple[Id, ...] = ()
    """The combatants and places that it names; the one who acts comes first."""
    faces: tuple[str, ...] = ()
    entered: bool = False
    """The faces were typed in from real dice."""
    result: str = ""
    success: bool | None = None
    readout: str = ""
    """The dice body or hit points, before and after."""
    working: str = ""
    secret: bool = False
    """For the GM alone, whomever it is about."""
    figures: dict[str, int | float] = field(default_factory=dict)
    """What was spent, rolled or suffered, for adding up."""
    hidden: tuple[Id, ...] = ()
    """Those of `about` that onlookers could not see at the time."""
    listed: tuple[tuple[Id, str], ...] = ()
    """Names that the text lists, so that it can be told with the hidden ones left out."""
    around: tuple[str, str] | None = None
    """The words before and after that list."""
    if_nobody: str = ""
    """What stands for that list when all of it is hidden. With nothing, the event is not told."""
    veiled: bool = False
    """It is about a foe whose exact state players could not know."""
    outward: str | None = None
    """What players are then told in place of the text. If it is empty, they are told nothing."""

    @property
    def named(self) -> tuple[Id, ...]:
        """`about`, less the listed ones at its end."""
        return self.about[: len(self.about) - len(self.listed)]
