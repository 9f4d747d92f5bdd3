"""One line of the log, worded when it happened and saved as it is."""

from typing import Literal

from msgspec import field

from tracker.core.fight import Id, State

Topic = Literal[
    "answer", "attack", "dice", "effect", "map", "move", "note", "roll", "roster", "round", "ruling",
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
    figures: dict[str, int] = field(default_factory=dict)
    """What was spent, rolled or suffered, for adding up."""
