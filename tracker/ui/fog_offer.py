"""The screen's one offer to turn fog on. The saves that have had it are listed in a file in the data folder."""

from contextlib import suppress
from pathlib import Path

from tracker import paths
from tracker.clients.client import Client
from tracker.clients.local import LocalClient
from tracker.core.fight import Fight
from tracker.core.grid.board import TERRAIN
from tracker.core.house_rules import FOG_OF_WAR
from tracker.store.errors import FileError
from tracker.store.files import write_text

SIGHT_TRAITS = frozenset({"confining", "narrow", "restricted", "terrible"})
"""The traits of a zone that shorten sight."""


def blocks_sight(fight: Fight) -> bool:
    """Whether anything on the map that is in use can hide one combatant from another."""
    if fight.setup.mode == "grid":
        has_thin_walls = any(edge.kind != "window" for edge in fight.edges.values())
        return has_thin_walls or any(TERRAIN["wall"] in row for row in fight.terrain.values())
    return fight.setup.mode == "zones" and (
        any(link.shut or link.blind for link in fight.links.values())
        or any(SIGHT_TRAITS.intersection(zone.traits) for zone in fight.zones.values())
        or any(feature.hidden for feature in fight.features.values())
    )


class FogOffer:
    def __init__(self, client: Client) -> None:
        self._table = client.table if isinstance(client, LocalClient) and not client.name else None
        """Only the GM at the host's own terminal is asked."""
        self._made_in_turn: int | None = None

    def is_shown(self, fight: Fight) -> bool:
        """Once made, the offer stays up until the turn passes. It takes no key, so it interrupts nothing."""
        if self._is_due():
            self._made_in_turn = fight.turns.serial
        return self._made_in_turn == fight.turns.serial and FOG_OF_WAR.name not in fight.setup.rules

    def _is_due(self) -> bool:
        """It is due once for each save."""
        table = self._table
        if table is None or FOG_OF_WAR.name in table.fight.setup.rules:
            return False
        if all(seat.gm for seat in table.fight.seats.values()) or not blocks_sight(table.fight):
            return False
        self._table = None
        return table.journal.path is None or _add_to_offered(table.journal.path)


def _add_to_offered(save: Path) -> bool:
    """Returns False if the save was listed already. A list that cannot be kept only means being asked again."""
    file, key = paths.home() / "fog-offered.txt", save.resolve().as_uri()
    offered: list[str] = []
    with suppress(OSError, ValueError):
        offered = file.read_text(encoding="utf-8").splitlines()
    if key in offered:
        return False
    with suppress(FileError):
        write_text(file, "\n".join([*offered, key]) + "\n", replace=True, make_folder=True)
    return True
