"""What the GM's app and a remote seat's have in common: the theme, and the keys that work on every screen."""

import asyncio
import os
from collections.abc import Sequence

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.filter import LineFilter
from textual.theme import Theme as TextualTheme

from tracker.clients.view_as import ViewAsClient
from tracker.core.words import printable
from tracker.ui.actions.fight import disconnect_warning
from tracker.ui.colours_256 import Colours256
from tracker.ui.keys import kitty
from tracker.ui.keys.app import APP
from tracker.ui.keys.dispatch import BoundKeys
from tracker.ui.keys.keymap import DEFAULT_KEYMAP, Keymap
from tracker.ui.keys.names import is_text, pressed_key
from tracker.ui.palette import PaletteEntry
from tracker.ui.panes.pane import Lines
from tracker.ui.screens.fight import FightScreen
from tracker.ui.screens.keyed import KeyedScreen
from tracker.ui.selection import seat_after
from tracker.ui.theme import Theme, Themes


class BaseApp(App[None], inherit_bindings=False):
    TITLE = "tracker"
    # Textual would bind a key of its own to the palette.
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, themes: Themes, keymap: Keymap = DEFAULT_KEYMAP, driver: type[Driver] | None = None) -> None:
        # By convention an empty NO_COLOR means nothing, but Textual only asks whether it is set.
        if os.environ.get("NO_COLOR") == "":
            del os.environ["NO_COLOR"]
        kitty.tolerate_extras()
        super().__init__(driver)
        self.themes, self.keymap = themes, keymap
        self._app_keys = BoundKeys(APP, keymap, self)
        self._presses = 0
        self._quit_warned_at: int | None = None
        """The number of the key press that last warned of disconnecting players."""
        # Setting `theme` would make Textual parse all its style sheets a second time before the first frame.
        self.set_reactive(App.theme, self._adopt(themes.current))
        self.set_class(themes.current.dark, "-dark-mode", update=False)
        self.set_class(not themes.current.dark, "-light-mode", update=False)
        self.stylesheet.set_variables(self.get_css_variables())

    def on_load(self) -> None:
        # From Python 3.12 Textual makes every task in the loop start eagerly, which hosting does not survive.
        asyncio.get_running_loop().set_task_factory(None)

    async def on_event(self, event: events.Event) -> None:
        """Every key passes through here before it goes to the screen."""
        if isinstance(event, events.Key) and not event.is_forwarded:
            key = pressed_key(event.key, event.character)
            if key is None:
                return
            self._presses += 1
            if action := self._app_keys.action_for(key):
                action.perform(self.warn)
                return
            if not is_text(key):
                # The palette's field would type the n of Alt+N.
                event.character = None
        await super().on_event(event)

    def warn(self, text: str) -> None:
        """Shows a warning on the screen that is up, after the keys that it has yet to take."""
        screen = self.screen
        if isinstance(screen, KeyedScreen):
            screen.call_later(screen.warn, text)
            screen.call_later(screen.redraw)
        else:
            self.notify(text, severity="warning", markup=False)

    def _adopt(self, theme: Theme) -> str:
        """Keeps our theme as `look`, since `theme` is Textual's own attribute. Returns the name to give to that."""
        self.look, colours = theme, theme.colours
        self.register_theme(
            TextualTheme(
                theme.name,
                primary=colours.accent,
                accent=colours.accent,
                foreground=colours.text,
                background=colours.background,
                surface=colours.panel,
                panel=colours.panel,
                dark=theme.dark,
            )
        )
        self._colours_256 = Colours256(theme)
        return theme.name

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        has_256 = self.console.color_system == "256" and not (self.is_headless or self.no_color)
        return [*filters, self._colours_256] if has_256 else filters

    def next_theme(self) -> None:
        self.themes.advance()
        self.theme = self._adopt(self.themes.current)
        for screen in self.screen_stack:
            if isinstance(screen, KeyedScreen):
                screen.look = self.look
            for lines in screen.query(Lines):
                lines.look = self.look
                lines.refresh()
        self.show_news([f"Theme: {self.look.name}"])
        self.show_faults()

    def show_faults(self) -> None:
        """Shows the mistakes in the user's settings that have not been shown yet."""
        if faults := self.themes.faults:
            self.notify("\n".join(map(printable, faults)), severity="warning", timeout=8, markup=False)
            faults.clear()

    def why_no_palette(self) -> str:
        from textual.command import CommandPalette

        return "" if isinstance(self.screen, FightScreen | CommandPalette) else "The palette opens only over a fight"

    def palette_entries(self) -> list[PaletteEntry]:
        return self.screen.palette_entries(self._app_keys) if isinstance(self.screen, FightScreen) else []

    def open_palette(self) -> None:
        from tracker.ui.screens.palette import palette_of

        if entries := self.palette_entries():
            self.push_screen(palette_of(entries))

    def hosted_seats(self) -> Sequence[str]:
        """Returns the seats that quitting this app would disconnect."""
        return ()

    def ask_to_quit(self) -> None:
        online = self.hosted_seats()
        if online and self._quit_warned_at != self._presses - 1:
            self._quit_warned_at = self._presses
            self.warn(disconnect_warning(online, self.keymap.name("app.quit")))
        else:
            self.screen.call_later(self.exit)

    def on_view_as_next_seat(self) -> None:
        """A seat's view lies over the GM's own, which stays as they left it."""
        if not isinstance(self.screen, FightScreen):
            return
        client, current = self.screen.client, None
        if isinstance(client, ViewAsClient):
            client, current = client.own, client.name
            self.pop_screen()
        if name := seat_after(client.fight, current):
            self.push_screen(FightScreen(ViewAsClient(client, name), self.look, self.keymap))

    def on_view_as_self(self) -> None:
        if isinstance(self.screen, FightScreen) and isinstance(self.screen.client, ViewAsClient):
            self.pop_screen()

    def show_news(self, news: list[str]) -> None:
        """Tells the fight of a change. It may be called from outside the app, so it uses the screen's own queue."""
        for screen in self.screen_stack:
            if isinstance(screen, FightScreen):
                screen.call_later(screen.show_news, news)
