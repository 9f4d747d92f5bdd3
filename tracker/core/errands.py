"""What a verb may ask of the table, for things that lie outside the fight's state."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Reverse:
    way: Literal["undo", "redo"]


@dataclass(frozen=True)
class Admit:
    seat: str
    key_file: str | None
    renew: bool


@dataclass(frozen=True)
class Revoke:
    seat: str


@dataclass(frozen=True)
class Host:
    listen: str | None = None
    port: int | None = None
    stop: bool = False


@dataclass(frozen=True)
class Settle:
    is_allowed: bool


@dataclass(frozen=True)
class Import:
    file: str
    party: bool
    keep: bool
    columns: str
    sheet: str
    forced: bool


@dataclass(frozen=True)
class WriteScript:
    file: str


@dataclass(frozen=True)
class Keep:
    who: tuple[int, ...]
    forget: str = ""


Errand = Reverse | Admit | Revoke | Host | Settle | Import | WriteScript | Keep
