"""What each row of the initiative list stands for. The pane draws these rows, and the selection steps through them."""

from collections.abc import Container, Sequence

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight, Squad
from tracker.core.state import Id

DEFEATED: Id = -1
"""Stands for the row of the defeated, wherever a squad's id could stand for the squad's row."""


class SquadRow(Struct, frozen=True):
    squad: Squad
    members: list[Combatant]
    is_unfolded: bool

    @property
    def id(self) -> Id:
        return self.squad.id

    @property
    def standing(self) -> list[Combatant]:
        return [who for who in self.members if not who.defeated]


class DefeatedRow(Struct, frozen=True):
    members: list[Combatant]
    is_unfolded: bool

    @property
    def id(self) -> Id:
        return DEFEATED


InitiativeRow = Combatant | SquadRow | DefeatedRow


def people_in(row: InitiativeRow) -> list[Combatant]:
    """Returns those whom a row stands for. An unfolded row is only a heading, so it stands for nobody."""
    if isinstance(row, Combatant):
        return [row]
    return [] if row.is_unfolded else row.members


def row_of(rows: Sequence[InitiativeRow], who: Id | None) -> int | None:
    """Returns the index of the row that stands for a combatant."""
    for at, row in enumerate(rows):
        if row.id == who or (not isinstance(row, Combatant) and any(each.id == who for each in people_in(row))):
            return at
    return None


def initiative_rows(fight: Fight, unfolded: Container[Id], room: int) -> Sequence[InitiativeRow]:
    """Lists the rows in turn order. If there are more than `room`, the defeated go to the end, in one row."""
    rows = _with_squads(fight, unfolded)
    if len(rows) <= room or not any(who.defeated for who in fight.combatants.values()):
        return rows
    kept: list[InitiativeRow] = []
    gone: list[InitiativeRow] = []
    for row in rows:
        members = [row] if isinstance(row, Combatant) else row.members
        # Whoever falls in their own turn keeps their row until it ends.
        is_out = all(who.defeated and who.id != fight.turns.active for who in members)
        (gone if is_out else kept).append(row)
    if not gone:
        return rows
    heading = DefeatedRow([who for row in gone for who in people_in(row)], DEFEATED in unfolded)
    return [*kept, heading, *gone] if heading.is_unfolded else [*kept, heading]


def _with_squads(fight: Fight, unfolded: Container[Id]) -> Sequence[InitiativeRow]:
    roster = fight.roster()
    if not fight.squads:
        return roster
    squads = {key: SquadRow(squad, [], key in unfolded) for key, squad in fight.squads.items()}
    row_by_member = {key: row for row in squads.values() for key in row.squad.members}
    rows: list[InitiativeRow] = []
    for who in roster:
        row = row_by_member.get(who.id)
        if row:
            if not row.members:
                rows.append(row)
            row.members.append(who)
        if not row or row.is_unfolded:
            rows.append(who)
    return rows
