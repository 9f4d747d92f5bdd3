"""The table of movement chances on a character's sheet."""

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.measuring.modes import mode_of
from tracker.core.words import Line, percent
from tracker.core.zones.routes import exits, on_foot
from tracker.games.lur_asko.rules import SPD_ROLL
from tracker.games.lur_asko.sheet import spd_of
from tracker.games.lur_asko.spd_roll import SpdRoll, spd_roll
from tracker.games.zone_rules.access import difficult_access


def odds(fight: Fight, who: Combatant) -> list[Line]:
    """Lists the chance of each move that is open to the combatant and needs a roll."""
    spd, zone = spd_of(fight, who), mode_of(fight).zone(who)
    if spd is None or zone is None:
        return []
    inside = fight.feature_of(who)
    leaving = difficult_access(inside, None)
    lines = [
        _line(fight.zones[beyond].name, spd_roll(fight, (zone.id, beyond), spd, leaving))
        for beyond in exits(fight, on_foot)[zone.id]
    ]
    if leaving:
        lines.append(_line(zone.name, spd_roll(fight, (zone.id,), spd, leaving)))
    for feature in fight.features_of(zone.id):
        if feature.access == "difficult" and feature != inside:
            lines.append(_line(feature.name, spd_roll(fight, (zone.id,), spd, difficult_access(inside, feature))))
    if not lines:
        return []
    return [[(SPD_ROLL.marked("Chance") + " Roll   Move to", "heading")], *lines]


def _line(destination: str, roll: SpdRoll) -> Line:
    die = f"d{roll.sides}+{roll.hindrance}" if roll.hindrance else f"d{roll.sides}"
    return [(f"{percent(roll.chance):>6}  {die:<7}{destination}", "")]
