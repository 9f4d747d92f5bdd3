"""The interface between a screen and a table: what the screen is shown, and how its lines get there."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from tracker.clients.picklist import Picklist, picklist
from tracker.core.combatant import Combatant
from tracker.core.commands.highlight import Highlight
from tracker.core.copies import stem
from tracker.core.fight import Fight, Seat
from tracker.core.game import Game, Games
from tracker.language.complete import Completion, complete
from tracker.language.compose import again
from tracker.table.live_highlights import LiveHighlights
from tracker.table.reply import Reply
from tracker.table.requests import Request
from tracker.table.seat_log import Log

# Solo play never loads the protocol.
if TYPE_CHECKING:
    from tracker.hosting.protocol import Alert

ENTRIES_SEARCHED = 2000
"""A combatant's last action is looked for in this many of the latest entries."""


class Pending:
    """Stands for a picklist that a remote seat is still working out. The client says when to ask again."""


class Client(ABC):
    games: Games
    name: str | None
    """The name of its seat. The GM at the host's own terminal has none."""
    live_highlights: LiveHighlights
    is_remote = False
    alert: Alert | None = None
    """What a remote seat has been told and has yet to read."""

    @property
    @abstractmethod
    def fight(self) -> Fight: ...

    @property
    @abstractmethod
    def log(self) -> Log: ...

    @property
    @abstractmethod
    def warning(self) -> str: ...

    @property
    @abstractmethod
    def online(self) -> Sequence[str] | None:
        """The names of the connected seats, or None when nothing is being hosted."""

    @property
    @abstractmethod
    def requests(self) -> Sequence[Request]: ...

    @abstractmethod
    def preview(self, line: str) -> Reply: ...

    @abstractmethod
    def submit(self, line: str, answered: Callable[[Reply], None]) -> None:
        """Runs the line and calls `answered` with the reply. For a remote seat, that call comes later."""

    @property
    def game(self) -> Game:
        return self.games[self.fight.setup.game]

    @property
    def player(self) -> Seat | None:
        """Its seat, or None if it is a GM's. A seat that has been removed is treated as a spectator's."""
        if not self.name:
            return None
        seat = self.fight.seat(self.name) or Seat(0, self.name)
        return None if seat.gm else seat

    def share_aim(self, highlight: Highlight) -> None:  # noqa: B027
        """Is given what the line in the prompt lights up. Only a remote player shows it to the others."""

    def reload_bestiary(self) -> str:
        """Reads the bestiary again, if this client has one. Returns why it cannot be read, or "" if it can."""
        return ""

    def complete(self, line: str) -> Completion:
        return complete(line, self.fight, self.games, self.player)

    def picklist(self, before: str, after: str) -> Picklist | Pending | None:
        """Lists what the line wants at the cursor, which is between `before` and `after`."""
        return picklist(before, after, self.fight, self.games, self.player)

    def last_action(self, who: Combatant, name: str) -> tuple[str, str] | None:
        """Returns a line for `name` that repeats the latest action of any copy of `who`, split at the cursor."""
        copies = {key for key, each in self.fight.combatants.items() if stem(each.name) == stem(who.name)}
        for entry in islice(self.log.backwards(), ENTRIES_SEARCHED):
            if entry.actor in copies:
                return again(entry.line, name, self.fight)
        return None
