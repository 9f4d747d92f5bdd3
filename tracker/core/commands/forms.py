"""How a form presents a verb's parameters. What each one accepts still comes from the command table."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from tracker.core.fight import Fight


class Field(Struct, frozen=True):
    key: str
    """The parameter that it fills."""
    label: str
    help: str
    default: str = ""
    """Says what happens if the field is left empty."""
    choices: tuple[str, ...] = ()
    """Narrows the parameter's own choices, where several fields share one parameter."""
    level_names: Callable[[Fight], Iterable[str]] | None = None
    """For a list of skills or scores: the names that a few letters can stand for."""


class Forms(Struct, frozen=True):
    """The fields of each form, in the order that they are filled in."""

    combatant: tuple[Field, ...]
    action: tuple[Field, ...]
    zone: tuple[Field, ...]
