"""A Kleptonomicon sheet as it is shown."""

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.grid.spaces import between, on_grid, space_of
from tracker.core.measuring.modes import mode_of
from tracker.core.words import Line, listing, number
from tracker.games.common.roster.speed_sheet import Speeds, SpeedShown
from tracker.games.kleptonomicon.measures import DISTANCES, FEET, SCALE, SIZES, band, size_of

SPEEDS = Speeds(SCALE, usual=4)


def readout(fight: Fight, who: Combatant) -> list[Line]:
    size, ranks = size_of(who), list(SIZES)
    at = ranks.index(size)
    passes = [f"{ranks[at - 2]} or smaller"] if at >= 2 else []
    passes += [f"{ranks[at + 2]} or larger"] if at + 2 < len(ranks) else []
    line = [("Size ", "muted"), (f"{size} {who.build}".strip(), ""), (f", {SCALE.told(SIZES[size])} a side", "muted")]
    return [*SPEEDS.readout(fight, who), line, [("Gets by ", "muted"), (listing(passes), "")]]


def distances(fight: Fight, who: Combatant) -> list[Line]:
    """The named distances, and on the grid the enemies who are at each."""
    found: dict[str | None, list[str]] = {name: [] for name in (*DISTANCES, None)}
    for other in on_grid(fight) if mode_of(fight).cell(who) else ():
        if other.is_standing and other.opposes(who):
            found[band(between(fight, space_of(who), space_of(other)))].append(other.name)
    lines: list[Line] = [[("Distance    u   ft    m", "heading")]]
    for name, units in DISTANCES.items():
        row = f"{name:<9}{units:>4}{units * FEET:>5}{number(units * SCALE.metres(fight)):>5}  "
        lines.append([(row, ""), (", ".join(found[name]), "pc" if who.side == "foe" else "foe")])
    return lines


class SheetShown(SpeedShown, frozen=True):
    size: str
    size_modifier: str | None


def describe(fight: Fight, who: Combatant) -> SheetShown:
    return SheetShown(SPEEDS.describe(fight, who).move, size_of(who), who.build or None)
