"""A Saga Machine sheet as it is shown."""

from tracker.core.commands.results import Result
from tracker.core.fight import Combatant, Fight
from tracker.core.words import Line, listing, number, tidy
from tracker.games.common.combat import hit_points
from tracker.games.saga.action_points import ap_left
from tracker.games.saga.engagement import engaged_with, engagements_in
from tracker.games.saga.house_rules import AP
from tracker.games.saga.sheet import sheet_of

MARKS = {"◆": "magic", "◇": "spent", **hit_points.MARKS}
MOST_PIPS = 6
"""More AP than this are shown as a number."""


def _ap_gauge(fight: Fight, who: Combatant) -> Line:
    left = ap_left(fight, who)
    if max(left, AP.of(fight)) > MOST_PIPS:
        return [(f"{left}◆", "magic")]
    return [("◆" * left, "magic"), ("◇" * (AP.of(fight) - left), "spent")]


def gauge(fight: Fight, who: Combatant) -> Line:
    if who.kind:
        return hit_points.gauge(fight, who)
    return [*_ap_gauge(fight, who), (" ", ""), *hit_points.gauge(fight, who)]


def readout(fight: Fight, who: Combatant) -> list[Line]:
    sheet, lines = sheet_of(fight, who), hit_points.readout(who)
    if who.kind:
        return lines
    line = [("AP ", "muted"), *_ap_gauge(fight, who), ("  Reach ", "muted"), (f"{number(sheet.reach)} m", "")]
    if who.side == "pc":
        line += [("  Turn ", "muted"), ("slow" if sheet.slow else "fast", "")]
    lines.append(line)
    if sheet.move is None:
        lines.append([("Move needs spd=, end= and det=", "muted")])
    else:
        median = f", the median of Spd {sheet.spd}, End {sheet.end}, Det {sheet.det}"
        lines.append([("Move ", "muted"), (f"{sheet.move} m", ""), (median, "muted")])
    others = listing(other.name for other in engaged_with(fight, who))
    return [*lines, [("Engaged with ", "muted"), (others or "nobody", "warning" if others else "")]]


def scene(fight: Fight) -> list[Line]:
    """Lists each member of the party with their opponents, then everyone who is unengaged."""
    engagements = engagements_in(fight)
    lines: list[Line] = []
    unengaged = []
    for who in (each for each in fight.roster() if each.is_standing):
        opponents = engagements.of(who)
        if not opponents:
            unengaged.append(who.name)
        elif who.side != "foe":
            lines.append([(who.name, who.side), (" >< ", "warning"), (listing(each.name for each in opponents), "foe")])
    if unengaged:
        lines.append([("Unengaged: ", "muted"), (listing(unengaged, most=20), "")])
    return lines


class SheetShown(Result, frozen=True):
    spd: int | None
    end: int | None
    det: int | None
    move: int | None
    reach: float
    turn: str
    ap: int
    engaged: list[str]


def describe(fight: Fight, who: Combatant) -> SheetShown:
    sheet = sheet_of(fight, who)
    return SheetShown(
        spd=sheet.spd,
        end=sheet.end,
        det=sheet.det,
        move=sheet.move,
        reach=tidy(sheet.reach),
        turn="slow" if sheet.slow else "fast",
        ap=ap_left(fight, who),
        engaged=[other.name for other in engagements_in(fight).of(who)],
    )
