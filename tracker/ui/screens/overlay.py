"""The base of the screens that lie over the fight."""

from tracker.ui.screens.keyed import KeyedScreen


class OverlayScreen(KeyedScreen):
    def take(self, key: str) -> None:
        """A key that was pressed just after the one that closed this screen belongs to the fight."""
        top = self.app.screen
        if top is self:
            super().take(key)
        elif isinstance(top, KeyedScreen):
            top.take(key)
