"""A Lur-Asko character's sheet."""

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Amount
from tracker.core.commands.command import Stats
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.game import StatColumn
from tracker.core.sheet import Familiarity, Sheet
from tracker.core.structs import replace
from tracker.core.words import Line
from tracker.games.common.combat import hit_points


class LurAskoSheet(Sheet, frozen=True):
    spd: int | None = None

    def all_scores(self) -> dict[str, int]:
        return super().all_scores() | ({} if self.spd is None else {"spd": self.spd})

    def stats(self) -> dict[str, object]:
        return {"spd": self.spd}

    def disclosed(self, familiarity: Familiarity) -> "LurAskoSheet":
        return LurAskoSheet() if familiarity == "closed" else LurAskoSheet(self.spd)


COLUMNS = (StatColumn("spd", ("spd", "speed"), is_for_movement=True),)


class LurAskoStats(Stats, frozen=True):
    spd: Amount | None = None


def spd_of(fight: Fight, who: Combatant) -> int | None:
    sheet = fight.sheets[who.id]
    assert isinstance(sheet, LurAskoSheet)
    return sheet.spd


def set_stats(step: Step, who: Combatant, stats: LurAskoStats) -> None:
    sheet = step.fight.sheets.get(who.id, LurAskoSheet())
    assert isinstance(sheet, LurAskoSheet)
    step.put_sheet(who, sheet if stats.spd is None else replace(sheet, spd=stats.spd))


def readout(fight: Fight, who: Combatant) -> list[Line]:
    lines, spd = hit_points.readout(who), spd_of(fight, who)
    if spd is not None:
        lines.append([("SPD ", "muted"), (str(spd), "")])
    return lines


class SheetShown(Result, frozen=True):
    spd: int | None


def describe(fight: Fight, who: Combatant) -> SheetShown:
    return SheetShown(spd_of(fight, who))
