"""A GM looking at the fight as one of the seats sees it."""

from collections.abc import Callable, Sequence

from tracker.clients.client import Client
from tracker.core.commands.refusal import Impossible
from tracker.core.fight import Fight, Seat
from tracker.table.decide import decide
from tracker.table.live_highlights import LiveHighlights
from tracker.table.reply import Reply
from tracker.table.requests import Request
from tracker.table.seat_log import Log, SeatLog
from tracker.visibility.view import seen_by


class ViewAsClient(Client):
    """Shows what the named seat sees through the GM's `own` client. It answers queries and changes nothing."""

    name: str

    def __init__(self, own: Client, name: str) -> None:
        self.own = own
        self.name = name
        self.games = own.games
        self.is_remote = own.is_remote
        self.live_highlights = LiveHighlights()
        self._log = SeatLog(own.log, name)
        self._seen: tuple[Fight, Fight] | None = None
        """The real fight, and the seat's view of it, as they were when last asked for."""

    @property
    def fight(self) -> Fight:
        real = self.own.fight
        if self._seen is None or self._seen[0] is not real:
            self._seen = (real, seen_by(real, self.own.game, real.seat(self.name) or Seat(0, self.name)))
        return self._seen[1]

    @property
    def log(self) -> Log:
        return self._log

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
        return self.own.preview(f"@{self.name} {line}")

    def submit(self, line: str, answered: Callable[[Reply], None]) -> None:
        decision = decide(line, self.fight, self.games, None, self.player)
        is_question = decision.step.is_query and not (decision.step.side_effect or decision.refusal)
        if is_question:
            answered(decision.reply())
        else:
            answered(Reply(refusal=Impossible(f"You are only looking as {self.name}, so nothing can be changed")))
