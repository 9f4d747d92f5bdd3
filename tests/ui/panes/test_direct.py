"""Rows that are sent straight to the terminal leave it just as Textual's own painting would."""

import pyte
import pytest

from tests.support.screen import opened, playing
from tracker.ui.panes import direct
from tracker.ui.theme import Themes

SIZE = (100, 30)


def looks(screen):
    """A blank shows only its background, unless it is reversed or has a line through or under it."""

    def look(cell):
        is_blank = cell.data == " " and not (cell.reverse or cell.underscore or cell.strikethrough)
        return cell.bg if is_blank else cell

    return [[look(screen.buffer[y][x]) for x in range(screen.columns)] for y in range(screen.lines)]


class Watcher:
    """A terminal that is sent all that a headless app would send."""

    def __init__(self, app, monkeypatch):
        self.app, self.screen, self.direct_updates = app, pyte.Screen(*SIZE), 0
        self._send(self.screen, app.screen._compositor.render_full_update())
        monkeypatch.setattr(app, "_display", self._display)

    def _send(self, screen, update):
        pyte.Stream(screen).feed("\x1b[?7l" + update.render_segments(self.app.console))

    def _display(self, _, update):
        if update is not None:
            self.direct_updates += isinstance(update, direct._Update)
            self._send(self.screen, update)

    def is_up_to_date(self):
        fresh = pyte.Screen(*SIZE)
        self._send(fresh, self.app.screen._compositor.render_full_update())
        return looks(self.screen) == looks(fresh)


@pytest.fixture(autouse=True)
def in_full_colour_with_no_frame_rate(monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setattr(direct, "UPDATE_PERIOD", 0)


@pytest.mark.parametrize("is_plain", [False, True])
async def test_the_terminal_shows_what_a_full_repaint_would(is_plain, monkeypatch):
    if is_plain:
        monkeypatch.setenv("NO_COLOR", "1")
    async with opened("heron-bridge", SIZE, Themes(ascii=is_plain)) as screen:
        watcher = Watcher(screen.app, monkeypatch)
        # The picker for a move lies over panes that its preview changes.
        for keys in ("n", ":note 竜の巣\n", "m", "\x1b", "n"):
            await screen.type(keys)
            assert watcher.is_up_to_date(), keys
        screen.app.next_theme()
        await screen.press()
        await screen.type("n")
        assert watcher.is_up_to_date()
        assert watcher.direct_updates


async def test_nothing_is_painted_over_a_screen_that_is_in_front(monkeypatch):
    async with opened("heron-bridge", SIZE) as screen:
        fight, watcher = screen.app.screen, Watcher(screen.app, monkeypatch)
        await screen.type("?")
        watcher.direct_updates = 0
        fight.show_news(["Ana has joined"])
        await screen.press()
        assert watcher.direct_updates == 0
        await screen.type("\x1b")
        assert "Ana has joined" in screen["prompt"]
        assert watcher.is_up_to_date()


async def test_a_row_beneath_a_notice_is_left_to_textual(monkeypatch):
    async with opened("heron-bridge", SIZE) as screen:
        await screen.type(":help\n")
        watcher, log = Watcher(screen.app, monkeypatch), screen.widget("log")
        assert screen.widget("notice").area.overlaps(log.area)
        log.paint([[("x" * log.area.width, "")]] * log.area.height)
        await screen.press()
        assert watcher.direct_updates == 0
        assert watcher.is_up_to_date()


async def test_a_grid_that_is_made_during_the_fight_is_painted(monkeypatch):
    async with playing("game plain; add Ana pc", SIZE) as screen:
        watcher = Watcher(screen.app, monkeypatch)
        await screen.type(":grid 6x4\n")
        await screen.type(":place Ana B2\n")
        assert screen.last_line == "place Ana B2"
        assert "Grid" in screen["grid"]
        assert watcher.is_up_to_date()


async def test_a_row_that_textual_paints_between_two_changes_is_left_right(monkeypatch):
    async with opened("heron-bridge", SIZE) as screen:
        watcher, status = Watcher(screen.app, monkeypatch), screen.widget("status")
        first = status.lines
        status.paint([[("x" * SIZE[0], "")]])
        screen.app._display(screen.app.screen, screen.app.screen._compositor.render_full_update())
        status.paint(first)
        await screen.press()
        assert watcher.is_up_to_date()
