"""A move in any mode and any game: judging the way, then arriving. Games add their costs and rolls."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from tracker.core.commands.arguments import Destination, Many, one_of
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.results import Moved, Paid, Result
from tracker.core.commands.step import Step
from tracker.core.event import Figures
from tracker.core.fight import Combatant, Feature, Fight, Id, State, Zone
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Cell
from tracker.core.grid.paths import SLACK
from tracker.core.grid.spaces import in_the_way
from tracker.core.measuring.measures import Pace
from tracker.core.measuring.places import Place, name_of, named
from tracker.core.names import require_creature
from tracker.core.words import count, listing, tidy
from tracker.games.common.movement.grid_moves import find_path, obstacles_on
from tracker.games.common.movement.positions import put_at
from tracker.games.common.movement.zone_moves import find_way, ground_notes


class MoveAllowance(Result, frozen=True):
    allowance: int | None


class Arrival(State, frozen=True):
    """The end of a journey, in a form that can be saved."""

    route: tuple[str, ...]
    cost: float | None = None
    place: Id | Cell | str = ""

    def where(self, fight: Fight) -> Place:
        if not isinstance(self.place, int):
            return self.place
        if found := fight.zones.get(self.place) or fight.features.get(self.place):
            return found
        raise Impossible("That place is no longer on the map")


@dataclass(frozen=True)
class Journey:
    end: Place
    stops: tuple[Zone | Cell, ...] = ()
    """From the start. Story mode has none."""
    costs: tuple[float, ...] = ()
    notes: list[str] = field(default_factory=list)
    obstacles: tuple[int, ...] = ()
    """The stops that are on one."""

    @property
    def arrival(self) -> Arrival:
        place = self.end if isinstance(self.end, str | Cell) else self.end.id
        return Arrival(tuple(stop.name for stop in self.stops), self.costs[-1] if self.costs else None, place)

    def cut_short(self, fight: Fight, who: Combatant, stops: int) -> "Journey":
        """At most so many stops, and fewer if someone is standing on the last."""
        if stops >= len(self.stops):
            return self
        while stops > 1 and isinstance(last := self.stops[stops - 1], Cell) and in_the_way(fight, who, last):
            stops -= 1
        return replace(self, end=self.stops[stops - 1], stops=self.stops[:stops], costs=self.costs[:stops])

    def within(self, fight: Fight, who: Combatant, allowance: int | None) -> "Journey":
        return self.cut_short(fight, who, sum(allowance is None or cost <= allowance + SLACK for cost in self.costs))


def require_mover(step: Step, who: Combatant) -> None:
    require_creature(who, "move; use place")
    if who.defeated:
        step.ruling(f"{who.name} is defeated", who)


def pace_named(step: Step, who: Combatant, name: str) -> Pace:
    return next(pace for pace in step.game.measures.paces(step.fight, who) if pace.name == name)


def travel(step: Step, who: Combatant, where: Place, pace: Pace, *, tested: bool = False) -> Journey:
    """The way there, with an objection to anything irregular. `tested` leaves obstacles to the caller."""
    require_mover(step, who)
    where = step.mode.convert(where)
    step.report(MoveAllowance(None if isinstance(where, str) else pace.allowance))
    if isinstance(where, str):
        return Journey(where)
    if isinstance(where, Cell):
        journey = _over_cells(step, who, where, pace, tested)
        away = step.game.measures.scale.told(journey.costs[-1])
    else:
        journey = _through_zones(step, who, where, pace)
        away = count(len(journey.stops) - 1, "Zone")
    if pace.allowance is not None and journey.costs[-1] > pace.allowance + SLACK:
        paces = step.game.measures.paces(step.fight, who)
        faster = next((f"; a {each.name} would do" for each in paces if (each.allowance or 0) >= journey.costs[-1]), "")
        step.ruling(f"{where.name} is {away} away; {pace.working}{faster}", *named(who, where))
    return journey


def _through_zones(step: Step, who: Combatant, where: Zone | Feature, pace: Pace) -> Journey:
    route = find_way(step, who, where, pace.allowance)
    stops = tuple(step.fight.zones[zone] for zone in route)
    way = " → ".join(stop.name for stop in stops) if route[1:] else ""
    return Journey(where, stops, tuple(range(len(stops))), [way, pace.working, *ground_notes(step, who, route, where)])


def _over_cells(step: Step, who: Combatant, where: Cell, pace: Pace, tested: bool) -> Journey:
    fight = step.fight
    step.light(aim=where)
    path = find_path(step, who, where, pace.allowance)
    step.light(path=path.cells)
    obstacles = obstacles_on(fight, who, path)
    if obstacles and not tested:
        can_test = "test" in step.game.commands["move"].options
        advice = "; say test=pass or test=fail" if can_test else ""
        step.ruling(f"The way crosses an obstacle at {path.cells[obstacles[0]].name}{advice}", who)
    if others := in_the_way(fight, who, where):
        step.ruling(f"{where.name} is taken by {listing(other.name for other in others)}", who, *others)
    difficult = sum(board_of(fight).at(cell) == "difficult" for cell in path.cells[1:])
    cost = f"{step.game.measures.scale.told(path.cost)} from {path.cells[0].name}"
    cost += f", with {difficult} difficult at double" if difficult else ""
    return Journey(where, path.cells, path.costs, [cost, pace.working], tuple(obstacles))


def arrive(step: Step, who: Combatant, arrival: Arrival) -> None:
    where = arrival.where(step.fight)
    put_at(step, who, where)
    step.report(Moved(name_of(where), None if arrival.cost is None else tidy(arrival.cost), arrival.route))


def log_move(
    step: Step, who: Combatant, verb: str, journey: Journey, *notes: str, readout: str = "", paid: int = 0
) -> None:
    working = "; ".join(filter(None, [*journey.notes, *notes]))
    step.log(
        "move",
        f"{who.name} {verb} to {name_of(journey.end)}",
        *named(who, journey.end),
        working=working,
        readout=readout,
        figures=Figures(paid=paid),
    )


@command("Move", "move Mira H4", "move Mira Bridge run", key="m", rights="own")
def move(
    step: Step, who: Many, where: Destination, *, pace: Annotated[str, one_of("walk", "run", bare=True)] = "walk"
) -> None:
    """On the grid it covers the `move` stat by the cheapest path, and in zones one link. `run` doubles it."""
    for each in who.members:
        journey = travel(step, each, where, pace_named(step, each, pace))
        log_move(step, each, f"{pace}s", journey)
        arrive(step, each, journey.arrival)
    step.report(Paid(0))
