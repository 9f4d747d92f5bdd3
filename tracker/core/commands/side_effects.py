"""What a verb may ask of the table, for things that lie outside the fight's state."""

from typing import Literal

from msgspec import Struct


class Reverse(Struct, frozen=True):
    way: Literal["undo", "redo"]


class Admit(Struct, frozen=True):
    seat: str
    key_file: str | None
    renew: bool


class Revoke(Struct, frozen=True):
    seat: str


class SetHosting(Struct, frozen=True):
    listen: str | None = None
    port: int | None = None
    stop: bool = False


class Settle(Struct, frozen=True):
    is_allowed: bool


class Import(Struct, frozen=True):
    file: str
    party: bool
    keep: bool
    columns: str
    sheet: str
    forced: bool


class WriteScript(Struct, frozen=True):
    file: str


class Keep(Struct, frozen=True):
    who: tuple[int, ...]
    forget: str = ""


SideEffect = Reverse | Admit | Revoke | SetHosting | Settle | Import | WriteScript | Keep
