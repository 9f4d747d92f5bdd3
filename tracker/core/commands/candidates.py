"""The rows that a verb offers to a picker, before the rules have been asked about them."""

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.state import Id
from tracker.core.words import quote


class Candidate(Struct, frozen=True):
    """One thing that could go next in a line."""

    label: str
    wordings: tuple[str, ...]
    """The ways to write it in the line, best first. The picker takes the first that the rules accept."""
    note: str = ""
    who: Id | None = None
    """The combatant that it names, if it names one."""
    tier: int = 0
    """A lower tier is listed first, whatever the rules say of it."""
    needs_preview: bool = True
    """Whether the rules could have anything to say of it that they do not say of the others."""

    @classmethod
    def named(cls, name: str, note: str = "", *, tier: int = 0) -> "Candidate":
        return cls(name, (quote(name),), note, tier=tier)

    @classmethod
    def of(cls, who: Combatant, note: str = "", *, tier: int = 0) -> "Candidate":
        return cls(who.name, (quote(who.name),), note, who=who.id, tier=tier)
