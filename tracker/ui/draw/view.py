"""What there is to draw: the fight, and what the GM is pointing at."""

from dataclasses import dataclass, field

from tracker.core.commands.highlight import Highlight
from tracker.core.fight import Combatant, Feature, Fight, Seat, Zone
from tracker.core.game import Game
from tracker.core.grid.cells import Cell
from tracker.core.words import Span

BADGES = {"pc": "@", "ally": "+", "foe": "-", "event": "!", "object": "#"}
"""So that colour never tells a side alone."""


@dataclass(frozen=True)
class View:
    fight: Fight
    game: Game
    selected: Combatant | None = None
    zone: Zone | None = None
    highlight: Highlight = field(default_factory=Highlight)
    cursor: Cell | None = None
    anchor: Cell | None = None
    """The far corner of a rectangle that is being marked with the cursor."""
    mover: Combatant | None = None
    """Whose reach the grid shades."""
    player: Seat | None = None
    """Whose screen it is, if not a GM's."""
    before: Fight | None = None
    """In a review, the fight before this entry: what differs stands out."""


def badge(who: Combatant) -> Span:
    return BADGES[who.kind or who.side], "muted" if who.kind else who.side


def shown_name(thing: Combatant | Zone | Feature) -> str:
    return f"({thing.name})" if thing.secret else thing.name


def name_role(who: Combatant) -> str:
    return "defeated" if who.defeated else "secret" if who.secret else "" if who.kind else who.side
