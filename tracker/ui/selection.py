"""What the GM is pointing at: a pane, a combatant, and perhaps a zone or a cell."""

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight, Seat, Squad
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Cell
from tracker.core.grid.spaces import space_of
from tracker.core.map import Zone
from tracker.core.state import Id
from tracker.ui.draw.view import folded_squad, own_turn
from tracker.ui.initiative_rows import DEFEATED, DefeatedRow, initiative_rows, people_in, row_of

INITIATIVE, SHEET, SCENE, LOG = 1, 2, 3, 4


class Selection:
    def __init__(self, tab: int) -> None:
        self.pane = INITIATIVE
        self.tab = tab
        """Which of the sheet and the scene a small screen shows."""
        self.is_zoomed = False
        self._who: Id | None = None
        self._zone: Id | None = None
        self._cursor: Cell | None = None
        self.anchor: Cell | None = None
        """The marked corner of a rectangle. The cursor is the opposite one."""
        self.unfolded: frozenset[Id] = frozenset()
        """The squads whose members each have a row in the initiative list. It may also hold `DEFEATED`."""
        self._unfolded_this_turn: frozenset[Id] = frozenset()
        """The squads that were unfolded only to select one member. They fold again when the turn passes."""
        self._turn: object = None
        self._newest: Id | None = None

    def who(self, fight: Fight) -> Combatant | None:
        return fight.combatants.get(self._who or 0)

    def squad(self, fight: Fight) -> Squad | None:
        return folded_squad(fight, self.who(fight), self.unfolded)

    def actor(self, fight: Fight, player: Seat | None) -> Combatant | None:
        """Returns whom a verb's key is for. That is the selection, unless a player has selected someone else's."""
        if not player or self._who in player.plays:
            return self.who(fight)
        return own_turn(fight, player) or fight.combatants.get(next(iter(player.plays), 0))

    def zone(self, fight: Fight) -> Zone | None:
        """A zone is selected only while the map is focused."""
        return fight.zones.get(self._zone or 0) if self.pane == SCENE and fight.setup.mode == "zones" else None

    def cursor(self, fight: Fight) -> Cell | None:
        """There is a cursor only while the grid is focused."""
        if self.pane != SCENE or fight.setup.mode != "grid":
            return None
        who = self.who(fight)
        return board_of(fight).bounds.nearest(self._cursor or (who.cell if who else None) or Cell(0, 0))

    def point(self, fight: Fight, cell: Cell, anchor: Cell | None) -> None:
        self.pick(fight, SCENE, None)
        self._cursor, self.anchor = board_of(fight).bounds.nearest(cell), anchor

    def select_at_cursor(self, fight: Fight) -> bool:
        """Selects whoever is at the cursor, or the next of several. Returns whether that is a change."""
        cell, before, unfolded = self.cursor(fight), self._who, self.unfolded
        there = [who.id for who in fight.roster() if cell and who.cell and space_of(who).block.holds(cell)]
        if there:
            is_alone = before in there and not self.squad(fight)
            self._select_alone(
                fight, there[(there.index(before) + 1) % len(there)] if before and is_alone else there[0]
            )
        return (self._who, self.unfolded) != (before, unfolded)

    def _select_alone(self, fight: Fight, who: Id) -> None:
        """Selects one combatant. Their squad unfolds for this turn, so that the keys are for them alone."""
        self._who = who
        if squad := self.squad(fight):
            self.unfolded |= {squad.id}
            self._unfolded_this_turn |= {squad.id}

    def _select_squad(self, fight: Fight, squad: Squad) -> None:
        self.unfolded -= {squad.id}
        self._unfolded_this_turn -= {squad.id}
        self._who = _first_of(fight.members_of(squad))

    def _fold_again(self) -> None:
        self.unfolded -= self._unfolded_this_turn
        self._unfolded_this_turn = frozenset()

    def unfold(self, fight: Fight, room: int) -> None:
        """Unfolds the selected row of a list that has `room` rows."""
        rows = initiative_rows(fight, self.unfolded, room)
        at = row_of(rows, self._who)
        if at is not None and not isinstance(rows[at], Combatant):
            self.unfolded |= {rows[at].id}

    def fold(self, fight: Fight, room: int) -> None:
        """Folds the rows that the selected one is under: its squad's, or else those of the defeated."""
        who = self.who(fight)
        if not who:
            return
        squad, last = fight.squad_of(who), initiative_rows(fight, self.unfolded - {DEFEATED}, room)[-1]
        if squad and squad.id in self.unfolded:
            self._select_squad(fight, squad)
        elif isinstance(last, DefeatedRow) and who in last.members:
            self.unfolded -= {DEFEATED}

    def follow(self, fight: Fight, player: Seat | None = None) -> None:
        """Selects whoever has the turn when it passes, or before the start whoever was added last.

        A player's selection follows only their own characters.
        """
        turn, newest = (fight.turns.round, fight.turns.active), next(reversed(fight.combatants), None)
        if turn != self._turn:
            self._fold_again()
        if player and player.plays:
            own = own_turn(fight, player)
            if not self.who(fight) or (turn != self._turn and own):
                self._who = own.id if own else player.plays[0]
                if (squad := self.squad(fight)) and not set(squad.members) <= set(player.plays):
                    self._select_alone(fight, self._who)
        elif fight.active and (turn != self._turn or not self.who(fight)):
            self._who, self._cursor = fight.active.id, None
        elif not fight.active and (newest != self._newest or not self.who(fight)):
            self._who = newest
        self._turn, self._newest = turn, newest
        if self._zone not in fight.zones:
            self._zone = self._default_zone(fight)

    def _default_zone(self, fight: Fight) -> Id | None:
        who = self.who(fight)
        return who.zone if who and who.zone else next(iter(fight.zones), None)

    def step(self, fight: Fight, by: int, room: int) -> None:
        """Moves through the rows of a list that has `room` rows. A folded row is one step."""
        rows = [row for row in initiative_rows(fight, self.unfolded, room) if people_in(row)]
        if (at := row_of(rows, self._who)) is not None:
            self._who = _first_of(people_in(rows[(at + by) % len(rows)]))
            self._zone, self._cursor = self._default_zone(fight), None

    def pick(self, fight: Fight, pane: int, thing: Id | None) -> None:
        """Focuses a pane, and selects the combatant, squad or zone if one is given.

        Picking the row of the defeated folds or unfolds it.
        """
        if thing in fight.combatants:
            self._select_alone(fight, thing)
            if pane == SCENE:
                # While the map is focused the sheet shows a zone, and it is the combatant's sheet that is wanted.
                self.pane = INITIATIVE
                return
            if pane == INITIATIVE and (squad := fight.squad_of(fight.combatants[thing])):
                self._unfolded_this_turn -= {squad.id}
        elif thing in fight.squads:
            self._select_squad(fight, fight.squads[thing])
        elif thing == DEFEATED:
            self.unfolded ^= {DEFEATED}
            last = initiative_rows(fight, self.unfolded - {DEFEATED}, 0)[-1]
            if isinstance(last, DefeatedRow):
                self._who = last.members[0].id
        elif thing in fight.zones:
            self._zone = thing
        elif pane != self.pane:
            self._zone, self._cursor, self.anchor = self._default_zone(fight), None, None
        self.pane = pane
        self.tab = pane if pane in (SHEET, SCENE) else self.tab

    def back(self, fight: Fight, player: Seat | None) -> None:
        """Undoes one thing: the mark, the zoom, the focus, or else the choice of combatant."""
        if self.anchor:
            self.anchor = None
        elif self.is_zoomed:
            self.is_zoomed = False
        elif self.pane != INITIATIVE:
            self.pane = INITIATIVE
        elif fight.active or player:
            self._who = None
            self._fold_again()


def _first_of(people: list[Combatant]) -> Id:
    """Returns the one who stands for several: the first who is not defeated, if there is one."""
    return next((who.id for who in people if not who.defeated), people[0].id)


def seat_after(fight: Fight, name: str | None) -> str | None:
    """Returns the next player's seat. None stands for the GM, who comes before the first and after the last."""
    names = [None, *(seat.name for seat in fight.seats.values() if not seat.gm), None]
    return names[names.index(name) + 1] if name in names else None
