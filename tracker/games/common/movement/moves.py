"""A move in any mode and any game. It is planned and then finished, so that a game can pay and roll in between."""

from typing import Annotated

from msgspec import Struct, field

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Actors, one_of
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.results import Moved, Paid, Result
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.event import Figures
from tracker.core.fight import Fight
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import TOLERANCE, Cell
from tracker.core.grid.spaces import in_the_way
from tracker.core.house_rules import FixedRule
from tracker.core.map import Feature, Zone
from tracker.core.measuring.measures import Pace
from tracker.core.measuring.places import Place, name_of, named
from tracker.core.names import require_creature
from tracker.core.state import Id, State
from tracker.core.structs import replace
from tracker.core.words import clauses, count, listing, number, tidy
from tracker.core.zones.routes import enemy_zones, written
from tracker.games.common.movement.approach import Goal, destination
from tracker.games.common.movement.grid_moves import blocked_positions, find_path, obstacles_on
from tracker.games.common.movement.positions import put_at
from tracker.games.common.movement.turn_total import add_distance, count_move
from tracker.games.common.movement.zone_moves import find_route, judge_terrain, mark_blocking

DIFFICULT_CELLS = FixedRule("a difficult cell costs double to enter, in a game whose book gives no cost")


class MoveAllowance(Result, frozen=True):
    allowance: int | None


class Arrival(State, frozen=True):
    """The end of a journey, in a form that can be saved."""

    route: tuple[str, ...]
    cost: float | None = None
    place: Id | Cell | str = ""

    def where(self, fight: Fight) -> Place:
        """Looks the place up, and refuses if it has since been removed."""
        if not isinstance(self.place, int):
            return self.place
        if found := fight.zones.get(self.place) or fight.features.get(self.place):
            return found
        raise Impossible("That place is no longer on the map")


class Journey(Struct, frozen=True):
    """A move that has been planned and not yet made."""

    end: Place
    stops: tuple[Zone | Cell, ...] = ()
    """The zones or cells on the way, including the first and the last. Story mode has none."""
    costs: tuple[float, ...] = ()
    """The cost of getting from the start to each stop."""
    notes: list[str] = field(default_factory=list)
    """The working, for the log. On a map, the first gives the distance or the route."""
    obstacles: tuple[int, ...] = ()
    """The indexes of the stops that enter an obstacle."""
    pace: Pace | None = None
    is_detour: bool = False
    """It goes a long way round enemies."""

    @property
    def arrival(self) -> Arrival:
        place = self.end if isinstance(self.end, str | Cell) else self.end.id
        return Arrival(tuple(stop.name for stop in self.stops), self.costs[-1] if self.costs else None, place)

    def noting(self, *notes: str) -> "Journey":
        """Returns the same journey with more working."""
        return replace(self, notes=[*self.notes, *notes])

    def cut_short(self, fight: Fight, who: Combatant, stops: int) -> "Journey":
        """Keeps at most that many stops, and fewer if someone is standing on the last of them."""
        if stops >= len(self.stops):
            return self
        while stops > 1 and isinstance(last := self.stops[stops - 1], Cell) and in_the_way(fight, who, last):
            stops -= 1
        obstacles = tuple(at for at in self.obstacles if at < stops)
        return replace(
            self, end=self.stops[stops - 1], stops=self.stops[:stops], costs=self.costs[:stops], obstacles=obstacles
        )

    def within(self, fight: Fight, who: Combatant, allowance: int | None) -> "Journey":
        """Keeps as much of the journey as the allowance covers."""
        if allowance is None:
            return self
        return self.cut_short(fight, who, sum(cost <= allowance + TOLERANCE for cost in self.costs))


def require_mover(step: Step, who: Combatant) -> None:
    """Refuses to move an object or an event, and asks for a ruling to move the defeated."""
    require_creature(who, "move; use place")
    if who.defeated:
        step.ruling(f"{who.name} is defeated", who)


def pace_named(step: Step, who: Combatant, name: str) -> Pace:
    return next(pace for pace in step.game.measures.paces(step.fight, who) if pace.name == name)


def plan_move(step: Step, who: Combatant, where: Place, pace: Pace, *, tested: bool = False) -> Journey:
    """Finds the way there, and asks for a ruling on anything irregular. `tested` leaves obstacles to the caller."""
    require_mover(step, who)
    where = step.mode.convert(where)
    step.report(MoveAllowance(None if isinstance(where, str) else pace.allowance))
    if isinstance(where, str):
        return Journey(where)
    if isinstance(where, Cell):
        journey = _plan_on_grid(step, who, where, pace, tested)
        away = step.game.measures.scale.told(journey.costs[-1], step.fight)
    else:
        journey = _plan_in_zones(step, who, where, pace)
        away = count(len(journey.stops) - 1, "Zone")
    step.expect_distance(journey.costs[-1])
    if journey.is_detour:
        step.expect(away=f"{away} round enemies")
    if pace.allowance is not None and journey.costs[-1] > pace.allowance + TOLERANCE:
        faster = _pace_that_covers(step, who, journey.costs[-1])
        advice = f"; a {faster} would do" if faster else ""
        reason = f"{where.name} is {away} away; {pace.working}{advice}"
        step.ruling(reason, *named(who, where), remedy=faster, offer=_part_of_the_way(step, who, journey, pace))
    allowance = None if step.forced else pace.allowance
    if step.real_map and (halt := step.real_map.find_halt(who, journey.stops, allowance)):
        journey = journey.cut_short(step.fight, who, halt.stops)
        distance = f"{number(journey.costs[-1])} of {away} toward {where.name}"
        journey = replace(journey, notes=[distance, *journey.notes[1:], f"stops early: {halt.reason}"])
    return replace(journey, pace=pace)


def offer_move(step: Step, who: Combatant, stop: Zone | Cell, *flags: str) -> Suggestion | None:
    """Suggests a move to a stop on the way. A place that was asked for by name gets no such offer."""
    return Suggestion("move", (who.name,), (stop.name, *flags)) if step.is_approaching else None


def _part_of_the_way(step: Step, who: Combatant, journey: Journey, pace: Pace) -> Suggestion | None:
    """Suggests as much of the journey as the pace covers, short of any obstacle and without passing enemies."""
    fight = step.fight
    if step.mode.has_cells:
        blocked, board = blocked_positions(fight, step.game, who), board_of(fight)
        ends = [at for at, stop in enumerate(journey.stops) if isinstance(stop, Cell) and board.index(stop) in blocked]
    else:
        held = enemy_zones(fight, who)
        ends = [at + 1 for at, stop in enumerate(journey.stops) if at and isinstance(stop, Zone) and stop.id in held]
    clear = journey.cut_short(fight, who, min([len(journey.stops), *ends, *journey.obstacles]))
    stops = clear.within(fight, who, pace.allowance).stops
    if len(stops) < 2:
        return None
    is_usual = pace.name == step.game.measures.paces(fight, who)[0].name
    return offer_move(step, who, stops[-1], *(() if is_usual else (pace.name,)))


def _pace_that_covers(step: Step, who: Combatant, cost: float) -> str:
    for pace in step.game.measures.paces(step.fight, who):
        if pace.allowance is not None and pace.allowance >= cost:
            return pace.name
    return ""


def _plan_in_zones(step: Step, who: Combatant, where: Zone | Feature, pace: Pace) -> Journey:
    route = find_route(step, who, where, pace.allowance)
    stops = tuple(step.fight.zones[zone] for zone in route)
    way = written(step.fight, route) if len(route) > 1 else ""
    return Journey(where, stops, tuple(range(len(stops))), [way, pace.working, *judge_terrain(step, who, route, where)])


def _plan_on_grid(step: Step, who: Combatant, where: Cell, pace: Pace, tested: bool) -> Journey:
    fight = step.fight
    step.highlight_map(aim=where)
    path, is_detour = find_path(step, who, where, pace.allowance)
    step.highlight_map(path=path.cells)
    obstacles = obstacles_on(fight, who, path)
    if obstacles and not tested:
        crossing = f"The way crosses an obstacle at {path.cells[obstacles[0]].name}"
        step.ruling(clauses(crossing, step.game.measures.obstacle_advice), who)
    if others := in_the_way(fight, who, where):
        reason = f"{where.name} is taken by {listing(other.name for other in others)}"
        step.ruling(mark_blocking(step, reason), who, *others)
    difficult = sum(board_of(fight).at(cell) == "difficult" for cell in path.cells[1:])
    cost = f"{step.game.measures.scale.told(path.cost, step.fight)} from {path.cells[0].name}"
    if difficult:
        rate = "double" if step.game.measures.has_difficult_terrain else DIFFICULT_CELLS.marked("double")
        cost += f", with {difficult} difficult at {rate}"
    return Journey(where, path.cells, path.costs, [cost, pace.working], tuple(obstacles), is_detour=is_detour)


def finish_move(step: Step, who: Combatant, arrival: Arrival, *, instead_of: Arrival | None = None) -> None:
    """Puts the combatant at the end of the journey, and reports the move.

    If a roll has changed where the move ends, `instead_of` is the arrival that the turn's total has counted so far.
    """
    if instead_of and step.now(who).moved:
        add_distance(step, who, (arrival.cost or 0) - (instead_of.cost or 0))
    where = arrival.where(step.fight)
    put_at(step, who, where)
    step.report(Moved(name_of(where), None if arrival.cost is None else tidy(arrival.cost), arrival.route))


def log_move(
    step: Step, who: Combatant, verb: str, journey: Journey, *notes: str, readout: str = "", paid: int = 0
) -> None:
    """Logs the move, and adds it to the distance covered in this turn."""
    working = "; ".join(filter(None, [*journey.notes, *notes]))
    step.log(
        "move",
        f"{who.name} {verb} to {name_of(journey.end)}",
        *named(who, journey.end),
        working=working,
        readout=readout,
        figures=Figures(paid=paid),
    )
    if journey.pace:
        count_move(step, who, journey.costs[-1], journey.pace)


@command("Move", "move Mira H4", "move Mira Bridge run", key="m", rights="own", shows_reach=True)
def move(
    step: Step, who: Actors, where: Goal, *, pace: Annotated[str, one_of("walk", "run", bare=True)] = "walk"
) -> None:
    """On the grid it covers the `move` stat by the cheapest path, and in zones one link. `run` doubles it.
    Given a combatant, it goes next to them."""
    for each in who.members:
        speed = pace_named(step, each, pace)
        journey = plan_move(step, each, destination(step, each, where, speed), speed)
        log_move(step, each, f"{pace}s", journey)
        finish_move(step, each, journey.arrival)
    step.report(Paid(0))
