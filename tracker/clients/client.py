"""Where a screen sits: what it is shown, and how its lines reach the table."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import islice

from tracker.core.commands.refusal import Impossible
from tracker.core.fight import Combatant, Fight, Seat
from tracker.core.game import Game, Games
from tracker.hosting.host import Host
from tracker.language.complete import Completion, complete
from tracker.language.compose import again
from tracker.table.decide import decide
from tracker.table.file_commands import complete_path
from tracker.table.players import Request
from tracker.table.reply import Reply
from tracker.table.seat_log import Log, SeatLog
from tracker.visibility.view import seen_by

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


class LocalClient(Client):
    """The GM's, at the host's own terminal."""

    name = None

    def __init__(self, host: Host) -> None:
        self.host, self.table, self.games = host, host.table, host.table.games

    @property
    def fight(self) -> Fight:
        return self.table.fight

    @property
    def log(self) -> Log:
        return self.table.journal

    @property
    def warning(self) -> str:
        return self.table.warning

    @property
    def online(self) -> Sequence[str] | None:
        return self.host.online if self.host.fingerprint else None

    @property
    def requests(self) -> Sequence[Request]:
        return self.table.requests

    def preview(self, line: str) -> Reply:
        return self.table.preview(line)

    def complete(self, line: str) -> Completion:
        """Only here does a path complete: no seat may look at the host's files."""
        verb, space, rest = line.partition(" ")
        command = self.game.command(verb) if space else None
        if command and command.arguments and command.arguments[0].kind.label == "FILE":
            paths = complete_path(line, len(line) - len(rest.lstrip(' "')))
            if paths.candidates:
                return paths
        return super().complete(line)

    def submit(self, line: str, answered: Callable[[Reply], None]) -> None:
        answered(self.host.run(line))


class ViewAsClient(Client):
    """A GM looking through a seat's eyes. It answers questions and changes nothing."""

    name: str

    def __init__(self, own: Client, name: str) -> None:
        self.own, self.games, self.name, self.is_remote = own, own.games, name, own.is_remote
        self._feed = SeatLog(own.log, name)
        self._seen: tuple[Fight, Fight] | None = None

    @property
    def fight(self) -> Fight:
        real = self.own.fight
        if self._seen is None or self._seen[0] is not real:
            self._seen = (real, seen_by(real, self.own.game, real.seat(self.name) or Seat(0, self.name)))
        return self._seen[1]

    @property
    def log(self) -> Log:
        return self._feed

    @property
    def warning(self) -> str:
        return self.own.warning

    @property
    def online(self) -> Sequence[str] | None:
        return self.own.online

    @property
    def requests(self) -> Sequence[Request]:
        return ()

    def preview(self, line: str) -> Reply:
        return decide(line, self.fight, self.games, None, self.player).preview()

    def submit(self, line: str, answered: Callable[[Reply], None]) -> None:
        decision = decide(line, self.fight, self.games, None, self.player)
        is_question = decision.step.is_query and not (decision.step.side_effect or decision.refusal)
        only_looking = Impossible(f"You are only looking as {self.name}. Esc goes back")
        answered(decision.reply() if is_question else Reply(refusal=only_looking))
