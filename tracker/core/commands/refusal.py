"""The ways in which a command is turned down. A refusal changes nothing."""


class Refusal(Exception):
    """Its text is one line for the person who typed the command."""

    kind: str

    def __init__(self, text: str, *, offer: str = "") -> None:
        """`offer` is a line for the screen to put in the prompt instead."""
        super().__init__(text)
        self.offer = offer


class Invalid(Refusal):
    """Malformed, past a limit, or naming something unknown or ambiguous."""

    kind = "invalid"


class Incomplete(Invalid):
    """The line stops before a word that it needs."""


class Impossible(Refusal):
    """Well formed, but nobody could allow it: the dice are not there, or there is no route."""

    kind = "impossible"


class Ruling(Refusal):
    """Against the rules, and the GM's to allow with `force`."""

    kind = "ruling"

    ASKED = "The GM has been asked"

    def __init__(self, reason: str, advice: str = "Add force to allow it") -> None:
        super().__init__(f"{reason}. {advice}")
        self.reason = reason


class Forbidden(Refusal):
    """Not this seat's right."""

    kind = "forbidden"
