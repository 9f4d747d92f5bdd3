"""The interface between a screen and a table: what the screen is shown, and how its lines get there."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import islice

from tracker.core.fight import Combatant, Fight, Seat
from tracker.core.game import Game, Games
from tracker.language.complete import Completion, complete
from tracker.language.compose import again
from tracker.table.reply import Reply
from tracker.table.requests import Request
from tracker.table.seat_log import Log

RECALL = 2000
"""How many entries back a combatant's last action is looked for."""


class Client(ABC):
    games: Games
    name: str | None
    """Of its seat. The GM at the host's own terminal has none."""
    is_remote = False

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
        """None when nothing is being hosted."""

    @property
    @abstractmethod
    def requests(self) -> Sequence[Request]: ...

    @abstractmethod
    def preview(self, line: str) -> Reply: ...

    @abstractmethod
    def submit(self, line: str, answered: Callable[[Reply], None]) -> None:
        """`answered` is called at once, or for a remote seat when the table has replied."""

    @property
    def game(self) -> Game:
        return self.games[self.fight.setup.game]

    @property
    def player(self) -> Seat | None:
        """Its seat, unless that is a GM's."""
        seat = self.fight.seat(self.name) if self.name else None
        return None if not self.name or (seat and seat.gm) else seat or Seat(0, self.name)

    def complete(self, line: str) -> Completion:
        return complete(line, self.fight, self.games, self.player)

    def last_action(self, who: Combatant) -> str | None:
        entries = islice(self.log.backwards(), RECALL)
        return next((again(entry.line, who) for entry in entries if entry.actor == who.id), None)
