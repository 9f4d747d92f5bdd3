"""A Saga Machine sheet as it is shown."""

from tracker.core.commands.results import Result
from tracker.core.fight import Combatant, Fight
from tracker.core.words import Line, listing, number, tidy
from tracker.games.common.combat import hit_points
from tracker.games.saga.engagement import engaged_with
from tracker.games.saga.sheet import AP, ap_of, sheet_of

MARKS = {"◆": "magic", "◇": "spent", **hit_points.MARKS}
MOST_PIPS = 6


def _points(fight: Fight, who: Combatant) -> Line:
    left = ap_of(fight, who)
    if max(left, AP.of(fight)) > MOST_PIPS:
        return [(f"{left}◆", "magic")]
    return [("◆" * left, "magic"), ("◇" * (AP.of(fight) - left), "spent")]


def gauge(fight: Fight, who: Combatant) -> Line:
    return ([] if who.kind else [*_points(fight, who), (" ", "")]) + hit_points.gauge(fight, who)


def readout(fight: Fight, who: Combatant) -> list[Line]:
    sheet, lines = sheet_of(fight, who), hit_points.readout(who)
    if who.kind:
        return lines
    turn = [("  Turn ", "muted"), ("slow" if sheet.slow else "fast", "")] if who.side == "pc" else []
    lines.append(
        [("AP ", "muted"), *_points(fight, who), ("  Reach ", "muted"), (f"{number(sheet.reach)} m", ""), *turn]
    )
    if sheet.move is None:
        lines.append([("Move needs spd=, end= and det=", "muted")])
    else:
        median = f", the median of Spd {sheet.spd}, End {sheet.end}, Det {sheet.det}"
        lines.append([("Move ", "muted"), (f"{sheet.move} m", ""), (median, "muted")])
    others = listing(other.name for other in engaged_with(fight, who))
    return [*lines, [("Engaged with ", "muted"), (others or "nobody", "warning" if others else "")]]


def scene(fight: Fight) -> list[Line]:
    """Each of the party with those whom they are fighting, then everyone who is free."""
    engaged = {who.id: engaged_with(fight, who) for who in fight.roster() if who.is_standing}
    lines: list[Line] = []
    for who in map(fight.combatants.__getitem__, engaged):
        if who.side != "foe" and engaged[who.id]:
            lines.append(
                [(who.name, who.side), (" >< ", "warning"), (listing(each.name for each in engaged[who.id]), "foe")]
            )
    free = [fight.combatants[key].name for key, others in engaged.items() if not others]
    return lines + ([[("Unengaged: ", "muted"), (listing(free, most=20), "")]] if free else [])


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
        ap=ap_of(fight, who),
        engaged=[other.name for other in engaged_with(fight, who)],
    )
