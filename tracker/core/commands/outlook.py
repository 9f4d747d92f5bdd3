"""What a command is expected to come to, before any dice are rolled. A picker ranks and describes its rows by it."""

from typing import TypedDict

from msgspec import Struct


class Outlook(Struct, frozen=True):
    means: str = ""
    """The weapon or spell that is used."""
    distance: float | None = None
    """How far it is to the target or the destination, in links or cells."""
    away: str = ""
    """The same in a few words, such as "in reach" or "2 Zones"."""
    chance: float | None = None
    """The chance of success, from 0 to 1."""
    odds: str = ""
    """The same in a few words, such as "65% to hit"."""


class OutlookChanges(TypedDict, total=False):
    means: str
    distance: float | None
    away: str
    chance: float | None
    odds: str
