"""What a command reports to programs. The field names here are the public JSON, so they may never change.

A result that only one rule makes is defined beside that rule. These are the ones that several parts share.
"""

from collections.abc import Iterator
from typing import Any, TypeVar

from msgspec import UNSET, Struct

from tracker.core.fight import Fight


class Result(Struct, frozen=True):
    """One part of a command's `data`. A field that is UNSET is left out of the JSON."""


R = TypeVar("R", bound=Result)


class Results:
    """All that one command reports: at most one result of each class."""

    def __init__(self, *results: Result) -> None:
        self._by_class: dict[type[Result], Result] = {}
        self.add(*results)

    def add(self, *results: Result) -> None:
        """A result replaces an earlier one of its class."""
        for result in results:
            self.discard(type(result))
            self._by_class[type(result)] = result

    def discard(self, kind: type[Result]) -> None:
        self._by_class.pop(kind, None)

    def get(self, kind: type[R]) -> R | None:
        found = self._by_class.get(kind)
        return found if isinstance(found, kind) else None

    def __iter__(self) -> Iterator[Result]:
        return iter(self._by_class.values())

    def as_json(self) -> dict[str, Any]:
        """Merges them into one object. Where two have a field of the same name, the later one wins."""
        fields = ((name, getattr(result, name)) for result in self for name in result.__struct_fields__)
        return {name: _as_json(value) for name, value in fields if value is not UNSET}


def _as_json(value: object) -> object:
    if isinstance(value, Results):
        return value.as_json()
    if isinstance(value, Result):
        return Results(value).as_json()
    if isinstance(value, list):
        return [_as_json(each) for each in value]
    return value


class InitiativeAsked(Result, frozen=True):
    asked: list[str]
    """The pcs whose initiative the start of the fight waits for."""


class TurnResult(Result, frozen=True):
    round: int
    active: str | None

    @classmethod
    def of(cls, fight: Fight) -> "TurnResult":
        return cls(fight.turns.round, fight.active.name if fight.active else None)


class Kept(Result, frozen=True):
    kept: list[str]


class Added(Result, frozen=True):
    added: list[str]


class Paid(Result, frozen=True):
    paid: int


class Moved(Result, frozen=True):
    at: str | None
    cost: float | None
    route: tuple[str, ...]


class RangeResult(Result, frozen=True):
    distance: float | None
    limit: int | None
    in_range: bool
    sight: bool
    legal: bool
    band: str | None


class Caught(Result, frozen=True):
    caught: list[str]
