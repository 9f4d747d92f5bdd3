"""The public Python interface. It answers in the same JSON as the command line; see docs/api.md."""

from os import PathLike
from pathlib import Path
from typing import Any, Self

import msgspec

from tracker import paths
from tracker.games import GAMES
from tracker.store.format import FileError
from tracker.table.lobby import Lobby

__all__ = ["FileError", "Save"]


class Save:
    """An open save, begun if it does not exist. Raises FileError if it is damaged or another tracker has it."""

    def __init__(self, path: str | PathLike[str], *, seed: int | None = None) -> None:
        self._table = Lobby(GAMES, paths.home(), paths.shipped("saves"), seed).resume(Path(path))
        self._is_open = True

    def run(self, line: str, *, seat: str | None = None) -> dict[str, Any]:
        """One command, from the GM or from that seat. A refusal is an answer whose `ok` is false."""
        if not self._is_open:
            raise FileError(f"{self._table.journal.name} has been closed")
        answer: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self._table.run(line, seat).as_json()))
        return answer

    def view(self, *, seat: str | None = None) -> dict[str, Any]:
        """The fight as the GM sees it, or that seat. Raises LookupError if there is no such seat."""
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
