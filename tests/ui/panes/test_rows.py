"""Only the spans of a row that have changed are sent."""

import pyte
import pytest
from rich.cells import cell_len
from rich.color import ColorSystem

from tracker import paths
from tracker.ssh.colours import recoloured
from tracker.ui.panes.rows import ONE_CELL_EACH, Rendition, strip_of
from tracker.ui.theme import Themes, load_theme

THEME = load_theme(paths.theme())
COLUMNS = 12


def sent(old, new):
    return Rendition(THEME, (), ColorSystem.TRUECOLOR).update(tuple(old), tuple(new), 0, 0, COLUMNS)


def shown(*outputs):
    screen = pyte.Screen(COLUMNS + 2, 1)
    pyte.Stream(screen).feed("".join(outputs))
    return screen


def test_a_span_that_has_not_changed_or_moved_is_not_sent():
    old = [("Ana", "pc"), (" 10 ", ""), ("hp   ", "muted")]
    new = [("Ana", "pc"), ("  9 ", ""), ("hp   ", "muted")]
    assert "Ana" not in sent(old, new)
    assert "hp" not in sent(old, new)
    assert shown(sent([], old), sent(old, new)).display == ["Ana  9 hp     "]


def test_a_row_with_a_wide_character_is_sent_whole():
    assert "竜" in sent([("竜", "pc"), ("1" * 11, "")], [("竜", "pc"), ("2" * 11, "")])


def test_each_character_that_is_taken_to_fill_one_cell_does():
    characters = filter(ONE_CELL_EACH.fullmatch, map(chr, range(0x3000)))
    assert {cell_len(each) for each in characters} == {1}


def test_a_control_character_is_replaced_and_the_row_keeps_its_width():
    assert shown(sent([], [("a\x1b" + "b" * 11, "")])).display == ["a\ufffdbbbbbbbbbb  "]


def test_without_colour_only_the_highlight_is_reversed():
    screen = shown(recoloured(sent([], [("a", "pc selected"), ("b", "pc")]), "none", THEME))
    assert [screen.buffer[0][x].reverse for x in range(3)] == [True, False, False]


@pytest.mark.parametrize(("name", "shown"), [("⚔\ufe0fAna", "⚔ Ana "), ("👍\U0001f3fdAna", "👍Ana ")])
def test_an_emoji_whose_width_terminals_dispute_is_shown_plain(name, shown):
    assert strip_of(Themes().current, ((name, ""),), 6).text == shown
