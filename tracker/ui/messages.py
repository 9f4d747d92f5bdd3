"""What a fight's screen asks the app to do."""

from textual.message import Message


class LeaveFight(Message):
    """The GM wants the start screen."""


class ReviewFight(Message):
    """The GM wants to look back over the fight."""


class ViewAsNextSeat(Message):
    """The GM wants to see what the next seat sees."""


class ViewAsSelf(Message):
    """The GM wants their own view back."""
