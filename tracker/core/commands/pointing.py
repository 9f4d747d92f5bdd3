"""How something that is pointed at is named and marked, in one seat's view of the fight."""

from tracker.core.commands.highlight import Highlight
from tracker.core.fight import Fight
from tracker.core.grid.cells import Cell
from tracker.core.grid.spaces import space_of
from tracker.core.measuring.places import name_of
from tracker.core.state import Id


def name_in(view: Fight, target: Id | Cell | str) -> str | None:
    """Returns None if the view lacks the thing. A cell's name says nothing of what is there, so anyone may have it."""
    if isinstance(target, Cell | str):
        return name_of(target)
    thing = view.combatants.get(target) or view.zones.get(target) or view.features.get(target)
    return thing.name if thing else None


def pointed(view: Fight, target: Id | Cell | str) -> Highlight:
    if isinstance(target, str):
        return Highlight()
    if isinstance(target, Cell):
        return Highlight(cells=frozenset([target]), aim=target)
    if who := view.combatants.get(target):
        cells = frozenset(space_of(who).block.cells() if who.cell else ())
        return Highlight(zones=(who.zone,) if who.zone else (), cells=cells, caught=(who.id,), aim=who.cell)
    zone = view.zones.get(view.features[target].zone if target in view.features else target)
    if zone is None:
        return Highlight()
    return Highlight(zones=(zone.id,), cells=frozenset(cell for block in zone.cells for cell in block.cells()))
