"""Making the bindings of a screen that lies over the fight."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from tracker.ui.directions import Scroll
from tracker.ui.keys.binding import Binding


class Scrollable(Protocol):
    def move(self, scroll: Scroll) -> None: ...


T = TypeVar("T", bound=Scrollable)


class OverlayKeys(Generic[T]):
    """Its bindings all give way to the user's own. Their default keys are separated by spaces."""

    def __init__(self, context: str) -> None:
        self._context = context

    def key(
        self, name: str, keys: str, summary: str, action: Callable[[T], None], why_not: Callable[[T], str] | None = None
    ) -> Binding[T]:
        return Binding(f"{self._context}.{name}", tuple(keys.split()), summary, action, why_not, gives_way=True)

    def move(self, name: str, keys: str, summary: str, scroll: Scroll) -> Binding[T]:
        return self.key(name, keys, summary, lambda controls: controls.move(scroll))
