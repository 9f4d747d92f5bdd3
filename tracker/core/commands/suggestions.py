"""What the rules propose that someone does next. Each client words these in its own way."""

from typing import Literal

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.words import Line, quote


class Suggestion(Struct, frozen=True):
    """A command that is ready to run or to edit."""

    verb: str
    who: tuple[str, ...] = ()
    """The names of the combatants that it applies to."""
    words: tuple[str, ...] = ()
    """The arguments and flags that follow them."""
    latest: Literal["caught", "failed", "unseen"] | None = None
    """Used in place of `who`, for those whom the latest area caught or who failed the latest check.

    "unseen" is for the hidden combatants that a player's command ran into. The table puts their names in.
    """
    options: tuple[tuple[str, str], ...] = ()
    """Each option's key and value. A flag's value is "yes"."""
    text: str = ""
    """For a verb that takes the rest of the line, that text as it would be typed."""

    @property
    def line(self) -> str:
        return self.start + self.ending

    @property
    def ending(self) -> str:
        """The options. The prompt puts its cursor before them, where a number can be edited."""
        return "".join(f" {key}" if text == "yes" else f" {key}={quote(text)}" for key, text in self.options)

    @property
    def start(self) -> str:
        who = self.latest or ",".join(map(quote, self.who))
        return " ".join(filter(None, [self.verb, who, *map(quote, self.words), self.text]))


class Hint(Struct, frozen=True):
    """A verb that is likely to be wanted next."""

    verb: str
    purpose: str
    """Completes "Press w …", as "to wound the Orc" does."""
    condition: str = ""

    def worded(self, instruction: str) -> str:
        """`instruction` says how the verb is used on this client, such as "press w" or "type wound"."""
        if self.condition:
            return f"{self.condition}, {instruction} {self.purpose}"
        return f"{instruction[0].upper()}{instruction[1:]} {self.purpose}"


class Answer(Struct, frozen=True):
    """One way to settle a `Choice`."""

    label: Line
    suggestion: Suggestion


class Choice(Struct, frozen=True):
    """A question that waits in the fight's state. Its answers are ordinary commands, all with the same verb."""

    who: Combatant
    question: str
    answers: tuple[Answer, ...]

    @property
    def verb(self) -> str:
        return self.answers[0].suggestion.verb
