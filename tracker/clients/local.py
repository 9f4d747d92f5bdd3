"""The GM at the table's own terminal."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tracker.clients.client import Client
from tracker.clients.file_names import FileNames
from tracker.core.fight import Fight
from tracker.language.complete import Completion
from tracker.language.cursor import word_at_cursor
from tracker.store.errors import FileError
from tracker.table.reply import Reply
from tracker.table.requests import Request
from tracker.table.seat_log import Log
from tracker.table.table import Table


class LocalClient(Client):
    name = None

    def __init__(self, table: Table, saves: Path | None = None) -> None:
        self.table, self.games = table, table.games
        self._files = FileNames(table.games, saves)
        self.live_highlights = table.live_highlights

    @property
    def fight(self) -> Fight:
        return self.table.fight

    @property
    def log(self) -> Log:
        return self.table.journal

    @property
    def warning(self) -> str:
        return self.table.warning or self.table.notice

    @property
    def online(self) -> Sequence[str] | None:
        hosting = self.table.hosting
        return hosting.online if hosting.is_running else None

    @property
    def requests(self) -> Sequence[Request]:
        return self.table.requests.waiting

    def preview(self, line: str) -> Reply:
        return self.table.preview(line, interactive=True)

    def reload_bestiary(self) -> str:
        try:
            self.table.load_bestiary()
        except FileError as error:
            return str(error)
        return ""

    def complete(self, line: str) -> Completion:
        """Completes paths too. No other client does, because no seat may look at the host's files."""
        paths = self._complete_path(line)
        return paths if paths and paths.candidates else super().complete(line)

    def _complete_path(self, line: str) -> Completion | None:
        verb, space, rest = line.partition(" ")
        command = self.game.command(verb) if space else None
        if command is None:
            return None
        if command.arguments and command.arguments[0].kind.refers_to == "file":
            return self._files.complete(line, len(line) - len(rest.lstrip(' "')))
        if not any(param.kind.refers_to == "file" for param in command.options.values()):
            return None
        word = word_at_cursor(line, self.fight, self.games)
        if word and any(param.kind.refers_to == "file" for param in word.params):
            return self._files.complete(line, line.index("=", word.token.start) + 1, needs_quotes=True)
        return None

    def submit(self, line: str, answered: Callable[[Reply], None]) -> None:
        answered(self.table.run(line, interactive=True))
