"""The structs that a save is made of."""

from tracker.core.state import State
from tracker.games import GAMES

# A game's structs exist only once it has been loaded.
list(GAMES.values())


def saved_types(base=State):
    return {each for child in base.__subclasses__() for each in (child, *saved_types(child))}
