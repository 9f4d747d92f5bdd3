"""A key binding, and a table of them."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Generic, TypeVar

from msgspec import Struct

T = TypeVar("T")


class Binding(Struct, Generic[T], frozen=True):
    """One thing that a key can do to a `T`."""

    id: str
    """Its name in the config file: a verb, or a context and a name, as in `fight.quit`."""
    keys: tuple[str, ...]
    """The default keys. Hints show the first."""
    summary: str
    """The help gives one row to neighbours that have the same summary."""
    action: Callable[[T], object]
    why_not: Callable[[T], str] | None = None
    """Returns the reason why it is disabled now, or "" if it is not."""
    applies: Callable[[T], bool] | None = None
    """While this is false, the key is passed on as if it were not bound here."""
    in_palette: bool = False
    is_host_only: bool = False
    """A remote seat's help and palette leave it out."""
    keeps_message: bool = False
    """Other keys clear the message that is on the screen."""
    gives_way: bool = False
    """It loses a default key that the user has given to something else. So adding it breaks nobody's settings."""


class KeyTable(Struct, Generic[T], frozen=True):
    """The bindings of one context."""

    title: str
    bindings: tuple[Binding[T], ...]
    is_for_typing: bool = False
    """Characters are typed as text here, so they cannot be bound."""


def grouped(bindings: Iterable[Binding[T]]) -> list[list[Binding[T]]]:
    """Returns the bindings as the rows of a help page."""
    return [list(group) for _, group in groupby(bindings, lambda binding: binding.summary)]
