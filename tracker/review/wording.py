"""The names of fights and rounds, as the review and every export give them."""

from tracker.core.fight import Setup
from tracker.core.game import Game


def fight_title(setup: Setup, game: Game) -> str:
    """The game that stands for any other has no name worth printing."""
    if setup.title:
        return setup.title
    return "A fight" if game.is_fallback else f"A fight in {game.title}"


def round_name(number: int) -> str:
    return f"Round {number}" if number else "Before the start"
