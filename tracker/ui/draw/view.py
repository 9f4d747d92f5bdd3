"""What there is to draw: the fight, and what the GM is pointing at."""

from collections.abc import Container

from msgspec import Struct, field

from tracker.core.combatant import Combatant
from tracker.core.commands.highlight import Highlight
from tracker.core.fight import Fight, Seat, Squad
from tracker.core.game import Game
from tracker.core.grid.cells import Cell
from tracker.core.map import Feature, Zone
from tracker.core.state import Id
from tracker.core.words import Span

BADGES = {"pc": "@", "ally": "+", "foe": "-", "event": "!", "object": "#"}
"""Each side and kind has a symbol, so that it can be told without colour."""
UNSEEN, REMEMBERED = "◌", "◐"
"""Under fog, these go before the name of whatever the party cannot see, and of a zone that they only remember."""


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
    """The seat that is looking, or None for a GM. It may lack its id and name, so that seats can share drawings."""
    unfolded: frozenset[Id] = frozenset()
    """The squads whose members each have a row in the initiative list. It may also hold the row of the defeated."""
    before: Fight | None = None
    """In a review, this is the fight before the present entry. Whatever differs from it is highlighted."""

    @property
    def squad(self) -> Squad | None:
        return folded_squad(self.fight, self.selected, self.unfolded)


def badge(who: Combatant) -> Span:
    """Returns the symbol for a combatant's kind or side."""
    return BADGES[who.kind or who.side], "muted" if who.kind else who.side


def shown_name(thing: Combatant | Zone | Feature) -> str:
    """Returns the name, in brackets if it is secret, and after a mark if the fog hides a combatant."""
    if thing.secret:
        return f"({thing.name})"
    return UNSEEN + thing.name if isinstance(thing, Combatant) and thing.unseen else thing.name


def squad_name(fight: Fight, squad: Squad) -> str:
    """Returns the name, in brackets if every member is secret, and after a mark if the fog hides the rest."""
    members = fight.members_of(squad)
    if all(who.secret for who in members):
        return f"({squad.name})"
    return UNSEEN + squad.name if all(who.secret or who.unseen for who in members) else squad.name


def turn_name(fight: Fight, who: Combatant) -> str:
    """Returns the name that a combatant's turn goes by, which is their squad's if they have one."""
    squad = fight.squad_of(who)
    return squad_name(fight, squad) if squad else shown_name(who)


def name_role(who: Combatant) -> str:
    """Returns the theme's role for a combatant's name."""
    if who.defeated:
        return "defeated"
    if who.secret:
        return "secret"
    return "" if who.kind else who.side


def has_zone_map(fight: Fight) -> bool:
    return fight.setup.mode == "zones" and bool(fight.zones)


def folded_squad(fight: Fight, who: Combatant | None, unfolded: Container[Id]) -> Squad | None:
    """Returns a combatant's squad while it is folded into one row, and so selected as a whole."""
    squad = fight.squad_of(who) if who else None
    return squad if squad and squad.id not in unfolded else None


def own_turn(fight: Fight, player: Seat | None) -> Combatant | None:
    """Returns the first of a player's characters whose turn it is."""
    plays = player.plays if player else ()
    return next((who for who in (fight.active, *fight.acting) if who and who.id in plays), None)


def has_map(fight: Fight) -> bool:
    return has_zone_map(fight) or (fight.setup.mode == "grid" and fight.grid is not None)
