"""A Saga Machine sheet as it is shown."""

from collections.abc import Mapping

from msgspec.structs import asdict

from tracker.core.combatant import Combatant
from tracker.core.commands.results import Result
from tracker.core.fight import Fight
from tracker.core.words import Line, listing, number, tidy
from tracker.games.common.combat import hit_points
from tracker.games.saga.action_points import ap_left
from tracker.games.saga.body import DEATH
from tracker.games.saga.conditions import ap_allowance, move_halved_by, move_of
from tracker.games.saga.engagement import engaged_with, engagements_in
from tracker.games.saga.sheet import STATS, SagaSheet, sheet_of, takes_wounds

MARKS = {"◆": "magic", "◇": "spent", **hit_points.MARKS}
MOST_PIPS = 6
"""More AP than this are shown as a number."""
SHEET_BAR = 10


def _ap_gauge(fight: Fight, who: Combatant, *, is_brief: bool = False) -> Line:
    left, allowance = ap_left(fight, who), ap_allowance(fight, who)
    if max(left, allowance) > MOST_PIPS:
        return [(f"{left}◆", "magic")]
    if is_brief:
        return [(hit_points.brief_pips("◆", left), "magic"), (hit_points.brief_pips("◇", allowance - left), "spent")]
    return [("◆" * left, "magic"), ("◇" * (allowance - left), "spent")]


def _wound_bar(sheet: SagaSheet, width: int) -> Line:
    """Draws the Health that is left, and then the Wound Total over Health."""
    total, health = sheet.wounds.total, sheet.health
    return [*hit_points.bar(max(health - total, 0), health, width), (f" {total}/{health}", "")]


def _harm_gauge(fight: Fight, who: Combatant, *, is_brief: bool = False) -> Line:
    if not takes_wounds(fight, who):
        return hit_points.brief_gauge(fight, who) if is_brief else hit_points.gauge(fight, who)
    sheet = sheet_of(fight, who)
    if sheet.wounds.is_dead:
        return [("dead", "wounded")]
    if sheet.wounds.dying:
        return [(f"Dying {sheet.wounds.dying}", "wounded"), (f" {sheet.wounds.total}/{sheet.health}", "")]
    return [(f"{sheet.wounds.total}/{sheet.health}", "")] if is_brief else _wound_bar(sheet, hit_points.BAR)


def gauge(fight: Fight, who: Combatant) -> Line:
    if who.kind:
        return _harm_gauge(fight, who)
    return [*_ap_gauge(fight, who), (" ", ""), *_harm_gauge(fight, who)]


def brief_gauge(fight: Fight, who: Combatant) -> Line:
    harm = _harm_gauge(fight, who, is_brief=True)
    return harm if who.kind else [*_ap_gauge(fight, who, is_brief=True), (" ", ""), *harm]


def _labelled(values: Mapping[str, object]) -> Line:
    line: Line = []
    for label, value in values.items():
        gap = "  " if line else ""
        line += [(f"{gap}{label} ", "muted"), (str(value), "")]
    return line


def _wound_lines(sheet: SagaSheet) -> list[Line]:
    wounds = sheet.wounds
    total = [("Wound Total ", "muted"), *_wound_bar(sheet, SHEET_BAR)]
    if wounds.dying:
        total.append(("  Dead" if wounds.is_dead else f"  Dying {wounds.dying} of {DEATH}", "wounded"))
    parts = {"Wounds": wounds.ordinary, "Grave": ", ".join(map(str, wounds.grave)), "Fatigue": wounds.fatigue}
    borne = _labelled({label: value for label, value in parts.items() if value})
    return [total, borne] if borne else [total]


def _defence_lines(sheet: SagaSheet) -> list[Line]:
    lines = [_labelled({"Defense": sheet.defense, "Willpower": sheet.willpower, "Armor": sheet.armor})]
    if sheet.is_full:
        lines[0] += [("  Luck ", "muted"), (str(sheet.luck_left), "")]
    if defense := sheet.target_number("defense"):
        numbers = _labelled({"Defense": defense, "Willpower": sheet.target_number("willpower")})
        lines.append([("This round: ", "muted"), *numbers])
    return lines


def _stat_lines(sheet: SagaSheet) -> list[Line]:
    lines = []
    if sheet.is_full or sheet.other_stats:
        lines += [_labelled({name.title(): sheet.stat(name) for name in row}) for row in (STATS[:4], STATS[4:])]
    if sheet.skills:
        lines.append(_labelled({"Skills": ", ".join(f"{name} {rank}" for name, rank in sheet.skills.items())}))
    return lines


def _move_line(fight: Fight, who: Combatant) -> Line:
    sheet = sheet_of(fight, who)
    if sheet.move is None:
        return [("Move needs spd=, end= and det=", "muted")]
    line = _labelled({"Move": f"{move_of(fight, who)} m"})
    if causes := move_halved_by(fight, who):
        line.append((f", halved by {listing(causes, 'and by')}", "warning"))
    elif not sheet.is_full:
        line.append((f", the median of Spd {sheet.spd}, End {sheet.end}, Det {sheet.det}", "muted"))
    return line


def readout(fight: Fight, who: Combatant) -> list[Line]:
    sheet = sheet_of(fight, who)
    lines = _wound_lines(sheet) if takes_wounds(fight, who) else hit_points.readout(who)
    if who.kind:
        return [*lines, _labelled({"Armor": sheet.armor})] if sheet.armor else lines
    line = [("AP ", "muted"), *_ap_gauge(fight, who), ("  Reach ", "muted"), (f"{number(sheet.reach)} m", "")]
    if who.side == "pc":
        line += [("  Turn ", "muted"), ("slow" if sheet.slow else "fast", "")]
    lines += [line, _move_line(fight, who)]
    if sheet.is_full or sheet.armor or sheet.round_defence:
        lines += _defence_lines(sheet)
    lines += _stat_lines(sheet)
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


class FullSheetShown(SheetShown, frozen=True):
    stats: dict[str, int]
    skills: dict[str, int]
    armor: int
    luck: int
    health: int
    wound_total: int
    grave: int
    """How many Grave Wounds they have."""
    fatigue: int
    dying: int
    dead: bool
    defense: int
    willpower: int
    defense_target: int | None
    """The number to beat in this round, as is `willpower_target`. It is None until it is rolled, and for others."""
    willpower_target: int | None


def describe(fight: Fight, who: Combatant) -> SheetShown:
    sheet = sheet_of(fight, who)
    shown = SheetShown(
        spd=sheet.stat("spd") if sheet.is_full else sheet.spd,
        end=sheet.stat("end") if sheet.is_full else sheet.end,
        det=sheet.stat("det") if sheet.is_full else sheet.det,
        move=move_of(fight, who),
        reach=tidy(sheet.reach),
        turn="slow" if sheet.slow else "fast",
        ap=ap_left(fight, who),
        engaged=[other.name for other in engagements_in(fight).of(who)],
    )
    if not sheet.is_full:
        return shown
    return FullSheetShown(
        **asdict(shown),
        stats={name: sheet.stat(name) for name in STATS},
        skills=sheet.skills,
        armor=sheet.armor,
        luck=sheet.luck_left,
        health=sheet.health,
        wound_total=sheet.wounds.total,
        grave=len(sheet.wounds.grave),
        fatigue=sheet.wounds.fatigue,
        dying=sheet.wounds.dying,
        dead=sheet.wounds.is_dead,
        defense=sheet.defense,
        willpower=sheet.willpower,
        defense_target=sheet.target_number("defense"),
        willpower_target=sheet.target_number("willpower"),
    )
