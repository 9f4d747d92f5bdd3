"""The ways in which reading or writing a file fails."""

import errno
from abc import ABC, abstractmethod
from dataclasses import astuple, dataclass
from pathlib import Path


class FileError(Exception):
    """As a string, it is a sentence that names the file and the cause."""

    @staticmethod
    def of(path: Path | str, error: OSError) -> "SystemFailure":
        return SystemFailure(path, str(error.strerror or error), error.errno)


@dataclass(eq=False, repr=False)
class PathError(FileError, ABC):
    """A failure that keeps its facts as fields, so that it can be worded without giving the path away."""

    path: Path | str

    def __post_init__(self) -> None:
        self.args = (self.naming(str(self.path)),)

    def __reduce__(self) -> tuple[type["PathError"], tuple[object, ...]]:
        return type(self), astuple(self)

    @abstractmethod
    def naming(self, name: str) -> str:
        """Words the failure with `name` in place of the path."""


@dataclass(eq=False, repr=False)
class SystemFailure(PathError):
    """The operating system refused to read or write the file."""

    cause: str
    errno: int | None = None

    @property
    def is_closed_pipe(self) -> bool:
        return self.errno == errno.EPIPE

    def naming(self, name: str) -> str:
        return f"{name}: {self.cause}"


@dataclass(eq=False, repr=False)
class AlreadyExists(PathError):
    advice: str = "Choose another name"

    def naming(self, name: str) -> str:
        return f"{name} already exists. {self.advice}"


@dataclass(eq=False, repr=False)
class NotASave(PathError):
    cause: str

    def naming(self, name: str) -> str:
        return f"{name} is not a tracker save: {self.cause}"


@dataclass(eq=False, repr=False)
class UnknownFormat(PathError):
    """The file was written by a later release."""

    kind: str
    """What the file is: a save or a bestiary."""
    version: int
    newest: int
    """The newest version that this tracker reads."""

    def naming(self, name: str) -> str:
        return f"{name} is in {self.kind} format {self.version}, and this tracker reads {self.newest}. Upgrade tracker"


@dataclass(eq=False, repr=False)
class DamagedSave(PathError):
    line: int
    cause: str

    @property
    def fault(self) -> str:
        return f"the save is damaged ({self.cause}). tracker recover copies what can be read"

    def naming(self, name: str) -> str:
        return f"{name}, line {self.line}: {self.fault}"


@dataclass(eq=False, repr=False)
class DamagedFile(PathError):
    """One of the files in the data folder cannot be decoded."""

    cause: str
    advice: str

    def naming(self, name: str) -> str:
        return f"{name} is damaged ({self.cause}). {self.advice}"


@dataclass(eq=False, repr=False)
class NoSuchEntry(PathError):
    number: int
    entries: int

    def naming(self, name: str) -> str:
        return f"{name} has no entry {self.number}: its entries run from 1 to {self.entries}"


@dataclass(eq=False, repr=False)
class SaveInUse(PathError):
    holder: str

    def naming(self, name: str) -> str:
        return f"{name} is open: {self.holder} has it. Quit that tracker, or look with tracker show"


@dataclass(eq=False, repr=False)
class SaveChanged(PathError):
    """Something else has moved, replaced or written to the open save, so a change appended to it could be lost."""

    cause: str
    """Completes a sentence about the file, as "has been replaced" does."""

    def naming(self, name: str) -> str:
        return f"{name} {self.cause}"
