"""The base of every screen: it takes each key in the order that it was pressed, and dispatches it."""

from collections.abc import Sequence

from textual import events

from tracker.ui.keys.dispatch import KeyAction, KeyHandler, find_action
from tracker.ui.keys.keymap import Keymap
from tracker.ui.keys.names import is_text, pressed_key
from tracker.ui.panes.direct import DirectScreen
from tracker.ui.theme import Theme


class KeyedScreen(DirectScreen):
    AUTO_FOCUS = ""
    """The screen takes every key itself, so Textual need not look for a widget to focus."""

    def __init__(self, theme: Theme, keymap: Keymap) -> None:
        super().__init__()
        self.look, self.keymap = theme, keymap

    def contexts(self) -> Sequence[KeyHandler]:
        """Returns the contexts that are in force now. The first that has a key gets it."""
        raise NotImplementedError

    def redraw(self) -> None:
        raise NotImplementedError

    def warn(self, text: str) -> None:
        """Shows a message from the next redraw until the next key."""
        raise NotImplementedError

    def clear_message(self) -> None:
        raise NotImplementedError

    def on_resize(self) -> None:
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        event.stop().prevent_default()
        if key := pressed_key(event.key, event.character):
            self.take(key)

    def take(self, key: str) -> None:
        """An unbound character clears the message. Other unbound keys leave it, since one may be copying it."""
        if action := find_action(key, self.contexts()):
            self.perform(action)
        elif is_text(key):
            self.clear_message()
            self.redraw()

    def perform(self, action: KeyAction) -> None:
        if not action.keeps_message:
            self.clear_message()
        action.perform(self.warn)
        self.redraw()
