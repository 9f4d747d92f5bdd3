"""The sheet of a game in which a combatant has hit points, a speed, and nothing more to track."""

from typing import Annotated

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import read_length
from tracker.core.commands.command import Stats
from tracker.core.commands.kinds import Kind
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.game import StatColumn
from tracker.core.house_rules import FixedRule
from tracker.core.measuring.distance import SLOWEST_IN_FEET, Distance, Scale, SheetWithFeet
from tracker.core.measuring.measures import Pace
from tracker.core.sheet import Familiarity
from tracker.core.structs import replace
from tracker.core.words import Line, count, number, tidy
from tracker.games.common.combat import hit_points


class SpeedSheet(SheetWithFeet, frozen=True):
    move: float | None = None
    """How many cells a walk covers."""

    def disclosed(self, familiarity: Familiarity) -> "SpeedSheet":
        return SpeedSheet() if familiarity == "closed" else SpeedSheet(self.move, feet=self.feet)

    def stats(self) -> dict[str, object]:
        if self.feet is not None:
            return {"move": f"{number(self.feet)}ft"}
        return {"move": None if self.move is None else number(self.move)}


class SpeedStats(Stats, frozen=True):
    move: Annotated[Distance | None, Kind("CELLS|DISTANCE", lambda text, at: read_length(text, at, "u"))] = None


def set_stats(step: Step, who: Combatant, stats: SpeedStats) -> None:
    sheet = _sheet_of(step.fight, who) if who.id in step.fight.sheets else SpeedSheet()
    if move := stats.move:
        feet = float(move.cells * (step.game.measures.scale.feet or 0)) if move.is_in_feet else None
        sheet = replace(sheet, move=float(move.cells), feet=feet)
        _point_out_cells(step, who, move)
    step.put_sheet(who, sheet)


def _point_out_cells(step: Step, who: Combatant, move: Distance) -> None:
    """A bare `move=30` is cells, though it may well have been meant as feet."""
    typed, scale = step.words.get("move", ""), step.game.measures.scale
    looks_like_feet = typed.isdigit() and move.cells >= SLOWEST_IN_FEET and move.cells % 5 == 0
    # Copies are given the same speed one after another, and it is enough to say so once.
    is_said = any(event.topic == "setup" for event in step.events)
    if looks_like_feet and not step.is_from_bestiary and not is_said:
        text = f"move={typed} is {scale.told(move.cells)}. For feet, write move={typed}ft"
        step.log("setup", text, who, secret=True)


COLUMNS = (StatColumn("move", ("move", "movement", "speed"), "length"),)


ZONE_MOVE = FixedRule("a walk crosses one link, and a run two")
RUN = FixedRule("a run is twice a walk")
USUAL_SPEED = FixedRule("a combatant with no `move` walks at the game's usual speed")


def _sheet_of(fight: Fight, who: Combatant) -> SpeedSheet:
    sheet = fight.sheets[who.id]
    assert isinstance(sheet, SpeedSheet)
    return sheet


class SpeedShown(Result, frozen=True):
    move: float | None


class Speeds(Struct, frozen=True):
    """One game's reading of a `SpeedSheet`."""

    scale: Scale
    usual: float | None = None
    """The speed of a combatant whose sheet gives none."""

    def speed(self, fight: Fight, who: Combatant) -> float | None:
        move = _sheet_of(fight, who).move
        return self.usual if move is None else move

    def paces(self, fight: Fight, who: Combatant) -> list[Pace]:
        speed, multiples = self.speed(fight, who), {"walk": 1, "run": 2}
        if fight.setup.mode == "zones":
            return [
                Pace(name, by, ZONE_MOVE.marked(f"a {name} covers {count(by, 'Zone')}"))
                for name, by in multiples.items()
            ]
        if speed is None:
            return [Pace(name, None, "no speed on the sheet (set move=), so not checked") for name in multiples]
        return [self._pace(fight, who, name, int(speed * by)) for name, by in multiples.items()]

    def _pace(self, fight: Fight, who: Combatant, name: str, cells: int) -> Pace:
        working = f"a {name} covers {self.scale.told(cells, fight)}"
        if name == "run":
            return Pace(name, cells, RUN.marked(working))
        return Pace(name, cells, USUAL_SPEED.marked(working) if _sheet_of(fight, who).move is None else working)

    def readout(self, fight: Fight, who: Combatant) -> list[Line]:
        speed = self.speed(fight, who)
        if speed is None or who.kind:
            return hit_points.readout(who)
        told = self.scale.told(speed, fight)
        if _sheet_of(fight, who).move is None:
            told = USUAL_SPEED.marked(told)
        return [*hit_points.readout(who), [("Move ", "muted"), (told, "")]]

    def describe(self, fight: Fight, who: Combatant) -> SpeedShown:
        speed = self.speed(fight, who)
        return SpeedShown(None if speed is None else tidy(speed))
