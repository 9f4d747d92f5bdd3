"""What there is to draw: the fight, and what the GM is pointing at."""

from msgspec import Struct, field

from tracker.core.commands.highlight import Highlight
from tracker.core.fight import Combatant, Feature, Fight, Id, Seat, Zone
from tracker.core.game import Game
from tracker.core.grid.cells import Cell
from tracker.core.words import Span

BADGES = {"pc": "@", "ally": "+", "foe": "-", "event": "!", "object": "#"}
"""Each side and kind has a symbol, so that it can be told without colour."""


class View(Struct, frozen=True):
    fight: Fight
    game: Game
    selected: Combatant | None = None
    zone: Zone | None = None
    highlight: Highlight = field(default_factory=Highlight)
    cursor: Cell | None = None
    anchor: Cell | None = None
    """The far corner of a rectangle that is being marked with the cursor."""
    mover: Combatant | None = None
    """The combatant whose reach is shaded on the grid."""
    player: Seat | None = None
    """The seat that is looking, or None for a GM."""
    unfolded: frozenset[Id] = frozenset()
    """The squads whose members each have a row in the initiative list."""
    before: Fight | None = None
    """In a review, this is the fight before the present entry. Whatever differs from it is highlighted."""


def badge(who: Combatant) -> Span:
    """Returns the symbol for a combatant's kind or side."""
    return BADGES[who.kind or who.side], "muted" if who.kind else who.side


def shown_name(thing: Combatant | Zone | Feature) -> str:
    """Returns the name, in brackets if it is hidden from players."""
    return f"({thing.name})" if thing.secret else thing.name


def name_role(who: Combatant) -> str:
    """Returns the theme's role for a combatant's name."""
    if who.defeated:
        return "defeated"
    if who.secret:
        return "secret"
    return "" if who.kind else who.side
