"""The ways in which a command is turned down. A refusal changes nothing."""

from collections.abc import Sequence

from tracker.core.commands.suggestions import Suggestion
from tracker.core.structs import replace


class Refusal(Exception):
    """As a string, it is one line for the person who typed the command."""

    kind: str
    """The `error` field of the public JSON."""

    def __init__(self, cause: str, *, offer: Suggestion | None = None) -> None:
        """`offer` is a command for the screen to put in the prompt instead."""
        super().__init__(cause)
        self.cause = cause
        self.offer = offer
        self.option: str | None = None
        """The key of the option whose value was refused, if that is what went wrong."""

    def __str__(self) -> str:
        return f"{self.option}: {self.cause}" if self.option else self.cause


class Invalid(Refusal):
    """Malformed, past a limit, or naming something unknown or ambiguous."""

    kind = "invalid"


class Incomplete(Invalid):
    """The line stops before a word that it needs."""


class MissingStat(Incomplete):
    """A new combatant lacks a stat that the game cannot do without."""

    def __init__(self, cause: str, stat: str) -> None:
        super().__init__(cause)
        self.stat = stat


class Impossible(Refusal):
    """Well formed, but nobody could allow it: the dice are not there, or there is no route."""

    kind = "impossible"


class Unsaved(Impossible):
    """The command was in order, but the save could not take it. It can be tried again once that is mended."""


class Ruling(Refusal):
    """Against the rules, and the GM's to allow with `force`."""

    kind = "ruling"

    FORCE = "Add force to allow it"
    ASKED = "The GM has been asked"

    def __init__(self, reason: str, advice: str = FORCE, *, remedy: str = "", offer: Suggestion | None = None) -> None:
        """`remedy` is a word, such as `run` or `close`, that may meet the objection if it is added to the line."""
        super().__init__(f"{reason}. {advice}", offer=offer)
        self.reason, self.remedy = reason, remedy

    @classmethod
    def offering(cls, reason: str, remedy: str, part_ways: Sequence[Suggestion]) -> "Ruling":
        """Offers the moves that go part of the way, if there are any and one line can say them all."""
        if len({replace(each, who=()) for each in part_ways}) != 1:
            return cls(reason, remedy=remedy)
        offer = replace(part_ways[0], who=tuple(dict.fromkeys(name for each in part_ways for name in each.who)))
        return cls(reason, f"{cls.FORCE}. To go part of the way: {offer.line}", remedy=remedy, offer=offer)


class LongList(Ruling):
    """A file has more creatures than a fight would hold, so it is likely to be meant for the bestiary."""

    def __init__(self, creatures: int) -> None:
        super().__init__(
            f"That lists {creatures:,} different creatures",
            "Add keep for the bestiary, or force for the fight",
            remedy="keep",
        )


class Forbidden(Refusal):
    """Not this seat's right."""

    kind = "forbidden"
