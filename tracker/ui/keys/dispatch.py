"""Finds what a key does now. The app and every screen go through this."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, Protocol

from msgspec import Struct

from tracker.ui.keys.binding import Binding, KeyTable, T
from tracker.ui.keys.keymap import Keymap
from tracker.ui.keys.names import is_text


class KeyAction(Struct, frozen=True):
    """A binding that is ready to run."""

    run: Callable[[], object]
    why_not: str = ""
    keeps_message: bool = False

    def perform(self, refuse: Callable[[str], None]) -> None:
        """Runs it, or if it is disabled hands the reason to `refuse`."""
        if self.why_not:
            refuse(self.why_not)
        else:
            self.run()


class KeyHandler(Protocol):
    def action_for(self, key: str) -> KeyAction | None: ...


class BoundKeys(Generic[T]):
    """A table with the user's keys, and the object that it acts on."""

    def __init__(
        self, table: KeyTable[T], keymap: Keymap, target: T, type_text: Callable[[str], None] | None = None
    ) -> None:
        self.table, self._target, self._type_text = table, target, type_text
        self._by_key = {key: binding for binding in table.bindings for key in keymap.keys(binding)}

    def action(self, binding: Binding[T]) -> KeyAction:
        why_not = binding.why_not(self._target) if binding.why_not else ""
        return KeyAction(partial(binding.action, self._target), why_not, binding.keeps_message)

    def action_for(self, key: str) -> KeyAction | None:
        if self._type_text and is_text(key):
            return KeyAction(partial(self._type_text, key))
        binding = self._by_key.get(key)
        if binding is None or (binding.applies and not binding.applies(self._target)):
            return None
        return self.action(binding)


def find_action(key: str, contexts: Iterable[KeyHandler]) -> KeyAction | None:
    """Returns the action of the first context that takes the key."""
    return next(filter(None, (context.action_for(key) for context in contexts)), None)
