"""Cheapest paths. The time that a search takes follows the ground that it covers, not the size of the map."""

from collections.abc import Callable, Container, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import islice
from math import inf, sqrt

from msgspec import Struct

from tracker.core.grid.board import DIFFICULT, OBSTACLE, WALL, Board
from tracker.core.grid.cells import TOLERANCE, Block, Cell, hex_steps, slant

SMALL_ROOM = 150
"""After this many steps, a search checks whether its goal is shut in a room with fewer cells than this."""
Steps = Callable[[int], list[tuple[int, bool, bool]]]
"""Gives the steps from a position: where each leads, whether it is diagonal and whether it is difficult."""


class Path(Struct, frozen=True):
    cells: tuple[Cell, ...]
    costs: tuple[float, ...]
    """The total cost of getting as far as each cell."""

    @property
    def cost(self) -> float:
        return self.costs[-1]

    def first(self, amount: int) -> "Path":
        return Path(self.cells[:amount], self.costs[:amount])


class Pathfinder(Struct, frozen=True):
    """Finds paths for a creature of one size. Its position is its top-left cell."""

    board: Board
    diagonal: str
    span: int = 1
    shunned: Container[int] = ()
    """The indexes of the positions that the creature may not take."""
    shuns_obstacles: bool = False
    minds_terrain: bool = True

    def _small_steps(self) -> Steps:
        board, stride = self.board, self.board.stride
        ground, barred, shunned = board.ground, board.barred, self.shunned
        walled = board.beside_thin_wall
        closed = (WALL, OBSTACLE) if self.shuns_obstacles else (WALL,)
        square = [(offset, 0, 0) for offset in (1, stride, -1, -stride)]
        square += [(x + y, x, y) for x in (1, -1) for y in (stride, -stride) if self.diagonal != "none"]
        hexes = [[(offset, 0, 0) for offset in offsets] for offsets in board.hex_rows]

        def steps(here: int) -> list[tuple[int, bool, bool]]:
            return [
                (there, x != 0, ground[there] == DIFFICULT)
                for offset, x, y in (hexes[here // stride % 2] if board.is_hex else square)
                if ground[there := here + offset] not in closed
                and not (x and (ground[here + x] == WALL or ground[here + y] == WALL))
                and there not in shunned
                and not (barred and (here, there) in barred)
                and not (x and (here in walled or there in walled) and board.bars_diagonal(here, x, y))
            ]

        return steps

    def _large_steps(self) -> Steps:
        """A step needs all of the ground that it sweeps to be clear."""
        board, span, is_clear = self.board, self.span, cache(self.board.is_clear)
        corner_steps = Pathfinder(board, self.diagonal, shunned=self.shunned)._small_steps()

        def steps(here: int) -> list[tuple[int, bool, bool]]:
            found, start = [], board.cell(here)
            for there, is_diagonal, _ in corner_steps(here):
                end = board.cell(there)
                if is_clear(swept(start, end, span)):
                    strips = entered(start, end, span)
                    if not (self.shuns_obstacles and any(board.has(strip, OBSTACLE) for strip in strips)):
                        found.append((there, is_diagonal, any(board.has(strip, DIFFICULT) for strip in strips)))
            return found

        return steps

    def _search(
        self, start: Cell, limit: float, goal: Cell | None, slack: float = 0
    ) -> Iterator[tuple[int, float, dict[int, tuple[float, int]]]]:
        """An A* search. Yields each state, cheapest first, with its cost and the table of best costs and predecessors.

        A state is twice a position's index. Under the `alternate` rule, 1 is added after an odd number of diagonals.
        `slack` is how far short of the goal the search may end.
        """
        steps = self._small_steps() if self.span == 1 else self._large_steps()
        alternates = self.diagonal == "alternate"
        difficult_factor = 2 if self.minds_terrain else 1
        diagonal_cost = sqrt(2) if self.diagonal == "exact" else 1
        estimate = self._estimate(goal, slack)
        first = 2 * self.board.index(start)
        best: dict[int, tuple[float, int]] = {first: (0, first)}
        queue: list[tuple[float, float, float, int]] = [(0, 0, 0, first)]
        while queue:
            _, _, cost, state = heappop(queue)
            if cost > best[state][0]:
                continue
            yield state, cost, best
            odd = state & 1
            for there, is_diagonal, is_difficult in steps(state >> 1):
                length: float = 1
                reached = 2 * there + odd
                if is_diagonal:
                    length = diagonal_cost + odd
                    if alternates:
                        reached ^= 1
                price = cost + (length * difficult_factor if is_difficult else length)
                if price <= limit + TOLERANCE and (reached not in best or price < best[reached][0] - TOLERANCE):
                    best[reached] = (price, state)
                    least, tie_break = estimate(there)
                    heappush(queue, (price + least, tie_break, price, reached))

    def _estimate(self, goal: Cell | None, slack: float) -> Callable[[int], tuple[float, float]]:
        """Returns a function that gives the least cost from an index to the goal, and a tie-break for straightness."""
        board, diagonal = self.board, self.diagonal

        def estimate(index: int) -> tuple[float, float]:
            if goal is None:
                return 0, 0
            y, x = divmod(index, board.stride)
            across, down = abs(x - 1 - goal.x), abs(y - 1 - goal.y)
            least = hex_steps(Cell(x - 1, y - 1), goal) if board.is_hex else slant(across, down, diagonal)
            return max(least - slack, 0), across * across + down * down

        return estimate

    def step_cost(self, here: Cell, there: Cell) -> int | None:
        """Returns the least that a step to a neighbour can cost, or None if it cannot be taken."""
        steps = self._small_steps() if self.span == 1 else self._large_steps()
        costs = {index: 2 if is_difficult else 1 for index, _, is_difficult in steps(self.board.index(here))}
        return costs.get(self.board.index(there))

    def within(self, start: Cell, limit: float) -> dict[Cell, float]:
        """Every position that costs no more than `limit` to reach, with its cost."""
        found: dict[int, float] = {}
        for state, cost, _ in self._search(start, limit, None):
            found.setdefault(state >> 1, cost)
        return {self.board.cell(index): cost for index, cost in found.items()}

    def path(self, start: Cell, goal: Cell, limit: float = inf) -> Path | None:
        if not self.board.is_clear(Block.square(goal, self.span)):
            return None
        end = self.board.index(goal)
        for count, (state, _, best) in enumerate(self._search(start, limit, goal)):
            if state >> 1 == end:
                return self._path_to(state, best)
            if count == SMALL_ROOM and self._is_shut_in(goal, start):
                break
        return None

    def nearest(
        self, start: Cell, toward: Cell, slack: float, is_goal: Callable[[Cell], bool], limit: float
    ) -> Path | None:
        """Finds the cheapest path to any goal. No goal may be further than `slack` from the cell `toward`."""
        for state, _, best in self._search(start, limit, toward, slack):
            if is_goal(self.board.cell(state >> 1)):
                return self._path_to(state, best)
        return None

    def _path_to(self, state: int, best: dict[int, tuple[float, int]]) -> Path:
        states = [state]
        while best[states[-1]][1] != states[-1]:
            states.append(best[states[-1]][1])
        states.reverse()
        return Path(tuple(self.board.cell(each >> 1) for each in states), tuple(best[each][0] for each in states))

    def _is_shut_in(self, goal: Cell, start: Cell) -> bool:
        """Whether the goal is in a small closed room. Without this check, the whole map would be searched."""
        free = Pathfinder(self.board, "none" if self.diagonal == "none" else "1", self.span)
        found = [state >> 1 for state, _, _ in islice(free._search(goal, inf, None), SMALL_ROOM)]
        return len(found) < SMALL_ROOM and self.board.index(start) not in found


def swept(start: Cell, end: Cell, span: int) -> Block:
    """All the ground that a creature covers in one step."""
    corners = Block.between(start, end)
    return corners._replace(right=corners.right + span - 1, bottom=corners.bottom + span - 1)


def entered(start: Cell, end: Cell, span: int) -> list[Block]:
    """The cells that a step brings a creature onto, as a column, a row, or both."""
    block, strips = Block.square(end, span), []
    if end.x != start.x:
        x = block.right if end.x > start.x else block.left
        strips.append(block._replace(left=x, right=x))
    if end.y != start.y:
        y = block.bottom if end.y > start.y else block.top
        strips.append(block._replace(top=y, bottom=y))
    return strips
