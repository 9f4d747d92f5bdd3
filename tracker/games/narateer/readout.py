"""How a Narateer sheet is shown on the screen, and reported to programs."""

from collections import Counter
from functools import cache, lru_cache

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.words import GLUE, Line, count, listing, number, percent
from tracker.games.common.combat import hit_points
from tracker.games.narateer.body import Body
from tracker.games.narateer.dice import chance
from tracker.games.narateer.movement import paces_text
from tracker.games.narateer.payment import surcharges
from tracker.games.narateer.results import AttackShown, DiceShown, SheetShown
from tracker.games.narateer.rolling import cost, pool_size, with_surcharge
from tracker.games.narateer.sheet import NarateerSheet, sheet_of
from tracker.games.narateer.waiting import attacker_name, waiting_on

MARKS = {"●": "ready", "◆": "magic", "◇": "held", "○": "spent", "×": "wounded", **hit_points.MARKS}
RATINGS = (1, 2, 3, 4)


def pips(body: Body) -> Line:
    """Draws the dice, each state in its own colour."""
    return [(mark * dice, MARKS[mark]) for mark, dice in _counted(body)]


@lru_cache(maxsize=256)
def _counted(body: Body) -> tuple[tuple[str, int], ...]:
    """Each mark with its number of dice. It is cached because the whole list is drawn again on each turn."""
    return tuple(Counter(str(body)).items())


def gauge(fight: Fight, who: Combatant) -> Line:
    sheet = sheet_of(fight, who)
    if not sheet.body.size:
        return hit_points.gauge(fight, who)
    return pips(sheet.body) + _waiting(fight, who)


def brief_gauge(fight: Fight, who: Combatant) -> Line:
    body = sheet_of(fight, who).body
    if not body.size:
        return hit_points.brief_gauge(fight, who)
    dice = [(hit_points.brief_pips(mark, dice), MARKS[mark]) for mark, dice in _counted(body)]
    return dice + _waiting(fight, who)


def _waiting(fight: Fight, who: Combatant) -> Line:
    """Counts the Wounds that wait for a choice, and the attacks that wait for a defence."""
    sheet, line = sheet_of(fight, who), Line()
    if sheet.pending:
        line.append((f" !{sheet.pending}", "warning"))
    if sheet.threat and (attacks := waiting_on(fight, who)):
        line.append((f" ?{len(attacks)}", "warning"))
    return line


def readout(fight: Fight, who: Combatant) -> list[Line]:
    sheet = sheet_of(fight, who)
    lines = [_dice_line(fight, sheet.body), *hit_points.readout(who)]
    if sheet.pending:
        lines.append([(f"{count(sheet.pending, 'Wound')} waiting for a choice", "warning")])
    if attacks := _waiting_attacks(fight, who):
        listed = listing(f"{each.attacker} ({count(each.dots, 'dot')})" for each in attacks)
        lines.append([(f"{count(len(attacks), 'attack')} waiting for a defence: {listed}", "warning")])
    if sheet.is_down() and not who.defeated:
        lines.append([("Every die is Wounded: defeat is your call", "warning")])
    lines.append(_stats_line(fight, who, sheet))
    if sheet.skills:
        lines.append([("Skills ", "muted"), (", ".join(f"{name} {level}" for name, level in sheet.skills.items()), "")])
    return [line for line in lines if line]


def _waiting_attacks(fight: Fight, who: Combatant) -> list[AttackShown]:
    return [AttackShown(attacker_name(fight, each), each.dots) for each in waiting_on(fight, who)]


def _dice_line(fight: Fight, body: Body) -> Line:
    held = [(fight.effects[hold.effect].name, "◇", hold.dice) for hold in body.holds]
    states = [
        ("AD", "●", body.ad),
        ("MD", "◆", body.md),
        *held,
        ("Used", "○", body.used),
        ("Wounded", "×", body.wounded),
    ]
    line: Line = []
    for name, mark, dice in states:
        if dice:
            line += [(name + GLUE, "muted"), (mark * dice, MARKS[mark]), ("  ", "")]
    return line


def _stats_line(fight: Fight, who: Combatant, sheet: NarateerSheet) -> Line:
    line: Line = []
    if sheet.vit:
        line += [("VIT ", "muted"), (f"{sheet.vit}  ", "")]
    if sheet.bm is not None:
        line += [("BM ", "muted"), (f"{number(sheet.bm)} m", "")]
        if fight.setup.mode != "story":
            line.append((f": {paces_text(fight, who, sheet.bm)}", ""))
    return line


@cache
def _chances(dice: int) -> str:
    """Writes the chance of each rating with so many dice, as one row of the table."""
    chances = (chance(dice, dr) for dr in RATINGS)
    return "".join((percent(each) if each else "–").rjust(5) for each in chances)


def odds_table(fight: Fight, who: Combatant) -> list[Line]:
    """Draws a row for each Boost that the character can pay for. It stops at the level of their best skill."""
    sheet, surcharge = sheet_of(fight, who), surcharges(fight)[who.id]
    if not sheet.body.size:
        return []
    rows: list[Line] = []
    for boost in range(max(sheet.skills.values(), default=sheet.body.ad) + 1):
        price = with_surcharge(cost(boost, extra=0), surcharge)
        if price.ad > sheet.body.ad:
            break
        cells = _chances(pool_size(boost, bonus=0))
        rows.append([(f"  +{boost} {cells}  ", ""), *pips(sheet.body.spend(price.ad))])
    if not rows:
        return [[("Too few Ready AD for a check", "muted")]]
    heading = "Boost" + "".join(f"v{dr}".rjust(5) for dr in RATINGS) + "  leaves"
    return [[("Chance to pass (v2 needs 2 dots)", "muted")], [(heading, "heading")], *rows]


def describe(fight: Fight, who: Combatant) -> SheetShown:
    sheet = sheet_of(fight, who)
    body = sheet.body
    dice = DiceShown(body.ad, body.md, body.committed, body.used, body.wounded)
    return SheetShown(
        dice, sheet.pending, sheet.vit, sheet.bm, sheet.skills, sheet.scores, _waiting_attacks(fight, who)
    )
