"""A Narateer sheet as it is shown."""

from tracker.core.fight import Combatant, Fight
from tracker.core.words import GLUE, Line, count, number, percent
from tracker.games.common.combat import hit_points
from tracker.games.narateer.body import Body
from tracker.games.narateer.dice import chance
from tracker.games.narateer.movement import paces
from tracker.games.narateer.results import DiceShown, SheetShown
from tracker.games.narateer.rolling import surcharge
from tracker.games.narateer.sheet import sheet_of

MARKS = {"●": "ready", "◆": "magic", "◇": "held", "○": "spent", "×": "wounded", **hit_points.MARKS}
RATINGS = (1, 2, 3, 4)


def pips(body: Body) -> Line:
    drawn = str(body)
    return [(mark * drawn.count(mark), MARKS[mark]) for mark in dict.fromkeys(drawn)]


def gauge(fight: Fight, who: Combatant) -> Line:
    sheet = sheet_of(fight, who)
    if not sheet.body.size:
        return hit_points.gauge(fight, who)
    return pips(sheet.body) + ([(f" !{sheet.pending}", "warning")] if sheet.pending else [])


def readout(fight: Fight, who: Combatant) -> list[Line]:
    sheet = sheet_of(fight, who)
    body = sheet.body
    held = [(fight.effects[hold.effect].name, "◇", hold.dice) for hold in body.holds]
    states = [
        ("AD", "●", body.ad),
        ("MD", "◆", body.md),
        *held,
        ("Used", "○", body.used),
        ("Wounded", "×", body.wounded),
    ]
    dice: Line = []
    for name, mark, amount in states:
        dice += [(name + GLUE, "muted"), (mark * amount, MARKS[mark]), ("  ", "")] if amount else []
    lines = [dice, *hit_points.readout(who)]
    if sheet.pending:
        lines.append([(f"{count(sheet.pending, 'Wound')} waiting for a choice", "warning")])
    if body.size and not body.exposed() and not who.defeated:
        lines.append([("Every die is Wounded: defeat is your call", "warning")])
    stats: Line = [("VIT ", "muted"), (f"{sheet.vit}  ", "")] if sheet.vit else []
    if sheet.bm is not None:
        stats += [("BM ", "muted"), (f"{number(sheet.bm)} m", "")]
        if fight.setup.mode != "story":
            stats.append((": " + ", ".join(f"{pace.name} {pace.allowance}" for pace in paces(fight, who)), ""))
    lines.append(stats)
    for label, levels in (("Skills ", sheet.skills), ("Scores ", sheet.scores)):
        if levels:
            lines.append([(label, "muted"), (", ".join(f"{name} {level}" for name, level in levels.items()), "")])
    return [line for line in lines if line]


def odds(fight: Fight, who: Combatant) -> list[Line]:
    """A row for each Boost that they can pay for. Those that no skill on the sheet allows are dimmed."""
    sheet, slowed = sheet_of(fight, who), surcharge(fight, who)
    boosts = range(sheet.body.ad - slowed)
    if not boosts:
        return [[("Too few Ready AD for a check", "muted")]] if sheet.body.size else []
    lines: list[Line] = [[("Boost" + "".join(f"v{dr}".rjust(5) for dr in RATINGS) + "  leaves", "heading")]]
    for boost in boosts:
        chances = (chance(1 + boost, dr) for dr in RATINGS)
        row = f"  +{boost} " + "".join((percent(each) if each else "–").rjust(5) for each in chances)
        role = "muted" if sheet.skills and boost > max(sheet.skills.values()) else ""
        lines.append([(row + "  ", role), *pips(sheet.body.spend(1 + boost + slowed))])
    return lines


def describe(fight: Fight, who: Combatant) -> SheetShown:
    sheet = sheet_of(fight, who)
    body = sheet.body
    dice = DiceShown(body.ad, body.md, body.committed, body.used, body.wounded)
    return SheetShown(dice, sheet.pending, sheet.vit, sheet.bm, sheet.skills, sheet.scores)
