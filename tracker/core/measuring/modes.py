"""The three ways of keeping track of position: story mode, zones and the grid.

A combatant keeps a position in each, and only the present mode's counts. Code asks `mode_of(fight)` for it, and so
need not know which mode that is.
"""

from tracker.core import names
from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Invalid
from tracker.core.fight import Fight, ModeName
from tracker.core.grid.cells import Cell
from tracker.core.map import Feature, Zone
from tracker.core.measuring.distance import Scale
from tracker.core.measuring.places import Place, floor_of, known_places, means_a_cell, read_blocks, read_cell, zone_over
from tracker.core.words import count


class Mode:
    """What the three have in common. By default nobody is in a zone or on a cell."""

    has_map = True
    has_cells = False

    def __init__(self, fight: Fight) -> None:
        self.fight = fight

    def told(self, distance: float, scale: Scale) -> str:
        """Words a distance in this mode's own measure."""
        return scale.told(distance, self.fight)

    def is_at(self, who: Combatant, place: Place) -> bool:
        return place == (self.cell(who) or self.feature(who) or self.zone(who))

    def zone(self, who: Combatant) -> Zone | None:
        """The zone whose traits apply to them now."""
        return None

    def feature(self, who: Combatant) -> Feature | None:
        """The feature whose benefits apply to them now."""
        return None

    def cell(self, who: Combatant) -> Cell | None:
        """The cell that they are measured from now."""
        return None

    def is_unplaced(self, who: Combatant) -> bool:
        """Whether there is a map and they are not on it."""
        return self.fight.position(who) is None

    def place_names(self) -> list[str]:
        """The names that complete a PLACE."""
        raise NotImplementedError

    def read_place(self, text: str) -> Place:
        raise NotImplementedError

    def read_placement(self, text: str) -> Place | list[Cell]:
        """Reads a place, or on the grid a set of cells to choose from."""
        return self.read_place(text)

    def read_aim(self, text: str) -> Place | Combatant:
        """Reads a combatant, or a place in this mode's own terms."""
        if means_a_cell(text, self.fight, names.things(self.fight)):
            return self.convert(read_cell(text, self.fight))
        found = names.find_things(text, self.fight)
        aim = found[0] if len(found) == 1 else names.find_one(text, self.fight)
        return aim if isinstance(aim, Combatant) else self.convert(aim)

    def convert(self, place: Place) -> Place:
        """Puts a place from another mode in this mode's terms, or refuses if it has no counterpart."""
        return place


class StoryMode(Mode):
    """A place is any words, and nothing is measured."""

    has_map = False

    def is_unplaced(self, who: Combatant) -> bool:
        return False

    def place_names(self) -> list[str]:
        return [*dict.fromkeys(who.whereabouts for who in self.fight.roster() if who.whereabouts)]

    def read_place(self, text: str) -> Place:
        return names.read_name(text)

    def read_aim(self, text: str) -> Place | Combatant:
        if text == "." or names.matches(text, self.fight.roster()):
            return names.find_one(text, self.fight)
        return names.read_name(text)


class ZoneMode(Mode):
    """A place is a zone or a feature, and distance is counted in links."""

    def told(self, distance: float, scale: Scale) -> str:
        return count(round(distance), "Zone") if distance else "same Zone"

    def zone(self, who: Combatant) -> Zone | None:
        return self.fight.zones.get(who.zone or 0)

    def feature(self, who: Combatant) -> Feature | None:
        return self.fight.feature_of(who)

    def place_names(self) -> list[str]:
        return [place.name for place in known_places(self.fight)]

    def read_place(self, text: str) -> Place:
        places = known_places(self.fight)
        if means_a_cell(text, self.fight, [*places]):
            return read_cell(text, self.fight)
        return names.find(text, places, "zone or feature", "Make one with zone")

    def convert(self, place: Place) -> Place:
        if not isinstance(place, Cell):
            return place
        if zone := zone_over(self.fight, place):
            return zone
        raise Invalid(f"{place.name} is in no zone. Name a zone, or change to the grid: mode grid")


class GridMode(Mode):
    """A place is a cell. A zone that is tied to cells stands for its middle one."""

    has_cells = True

    def cell(self, who: Combatant) -> Cell | None:
        return who.cell

    def place_names(self) -> list[str]:
        return [zone.name for zone in self.fight.zones.values() if zone.cells]

    def read_place(self, text: str) -> Place:
        places = known_places(self.fight)
        if means_a_cell(text, self.fight, [*places]) or not names.matches(text, places):
            return read_cell(text, self.fight)
        return names.find(text, places, "zone or feature")

    def read_placement(self, text: str) -> Place | list[Cell]:
        if (":" in text or "," in text) and not names.matches(text, known_places(self.fight)):
            return floor_of(self.fight, read_blocks(text, self.fight))
        return self.read_place(text)

    def convert(self, place: Place) -> Place:
        if not isinstance(place, Zone | Feature):
            return place
        zone = self.fight.zones[place.zone] if isinstance(place, Feature) else place
        if cells := floor_of(self.fight, zone.cells):
            return cells[0]
        raise Invalid(f"{zone.name} has no cells. Name a cell, or tie it to some with cells=")


_MODES: dict[ModeName, type[Mode]] = {"story": StoryMode, "zones": ZoneMode, "grid": GridMode}


def mode_of(fight: Fight) -> Mode:
    return _MODES[fight.setup.mode](fight)
