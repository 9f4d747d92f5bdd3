"""Who may log in: public keys and hashed invite codes, by seat name. None of it is in a save."""

import os
from pathlib import Path

import msgspec

from tracker.store.credentials import Credentials
from tracker.store.format import FileError


def write_private(path: Path, data: bytes) -> None:
    """All at once, and readable by its owner alone."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(data)
        draft.replace(path)
    except OSError as error:
        raise FileError.of(path, error) from None


class Access:
    """With no path, nothing is stored."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._unstored: dict[str, Credentials] = {}

    def passes(self) -> dict[str, Credentials]:
        if not (self._path and self._path.exists()):
            return dict(self._unstored)
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=dict[str, Credentials])
        except OSError as error:
            raise FileError.of(self._path, error) from None
        except ValueError as error:
            raise FileError(f"{self._path} is damaged ({error}). Delete it, and seat everyone again") from None

    def store(self, passes: dict[str, Credentials]) -> None:
        if self._path:
            write_private(self._path, msgspec.json.encode(passes))
        else:
            self._unstored = passes
