"""The public Python interface. It answers in the same JSON as the command line; see docs/api.md."""

from os import PathLike
from pathlib import Path
from typing import Any, Self

import msgspec

from tracker import paths
from tracker.games import GAMES
from tracker.store.errors import FileError
from tracker.table.lobby import Lobby

__all__ = ["FileError", "Save"]


class Save:
    """Opens a save, or begins it. Raises FileError if it is damaged or another tracker has it."""

    def __init__(self, path: str | PathLike[str], *, seed: int | None = None) -> None:
        self._table = Lobby(GAMES, paths.home(), paths.shipped("saves"), seed).resume(Path(path))
        self._is_open = True

    @property
    def warning(self) -> str:
        """What the top row of the screen would say about the save, or an empty string if all is well."""
        return self._table.warning or self._table.notice

    def run(self, line: str, *, seat: str | None = None) -> dict[str, Any]:
        """Runs one command as the GM or as that seat. A refusal is an answer whose `ok` is false."""
        if not self._is_open:
            raise FileError(f"{self._table.journal.name} has been closed")
        answer: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self._table.run(line, seat).as_json()))
        return answer

    def view(self, *, seat: str | None = None) -> dict[str, Any]:
        """Returns the fight as the GM or that seat sees it. Raises LookupError if there is no such seat."""
        answer = self.run("show", seat=seat)
        if not answer["ok"]:
            raise LookupError(answer["text"])
        return dict(answer["data"])

    def close(self) -> None:
        self._is_open = False
        self._table.journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
