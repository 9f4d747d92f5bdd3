"""Who may log in: public keys and hashed invite codes, by seat name. None of it is in a save."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from tracker.store.credentials import Credentials
from tracker.store.errors import DamagedFile, FileError
from tracker.store.files import PRIVATE, flush_to_disk, writing


class LoginStore:
    """The credentials in one file. Without a path, they are kept only in memory."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._in_memory: dict[str, Credentials] = {}

    def credentials(self) -> dict[str, Credentials]:
        """Reads each seat's credentials."""
        if self._path is None:
            return dict(self._in_memory)
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=dict[str, Credentials])
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise FileError.of(self._path, error) from None
        except (ValueError, RecursionError) as error:
            raise DamagedFile(self._path, str(error), "Delete it, and seat everyone again") from None

    @contextmanager
    def changing_to(self, credentials: dict[str, Credentials]) -> Iterator[None]:
        """Replaces all the credentials, provided that the block ends without an error.

        They are on the disk before the block starts, so a full disk stops the block from running at all.
        """
        if self._path is None or credentials == self.credentials():
            yield
            self._in_memory = credentials
            return
        with writing(self._path, replace=True, mode=PRIVATE, make_folder=True) as file:
            file.write(msgspec.json.encode(credentials))
            flush_to_disk(file)
            yield
