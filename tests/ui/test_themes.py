import re
from random import Random

import pyte
import pytest
from rich.color import Color
from rich.console import Console
from rich.segment import Segment
from textual.strip import Strip

from tests.support.contrast import contrast
from tests.support.examples import EXAMPLES
from tests.support.screen import opened
from tracker import paths
from tracker.ui.ascii import ASCII
from tracker.ui.panes.strip import LeanStrip
from tracker.ui.theme import Themes, load_theme, style_of

NAMES = sorted(file.stem for file in paths.shipped("themes").glob("*.toml"))
LINES = ("frame", "box", "floor", "remembered", "never-seen")
"""Roles that draw no text."""


@pytest.mark.parametrize("name", NAMES)
def test_text_stands_out_from_its_background(name):
    theme, least = load_theme(paths.theme(name)), 7 if name == "high-contrast" else 4.5
    roles = [role for role in theme.roles if role not in LINES]
    roles += [f"{role} {ground}" for role in ("pc", "ally", "foe", "ready", "secret") for ground in ("selected", "bar")]
    ratios = {role: contrast(style_of(theme, role)) for role in roles}
    assert {role: ratio for role, ratio in ratios.items() if ratio < least} == {}


async def test_a_theme_is_switched_live_and_remembered(home):
    async with opened("heron-bridge", themes=Themes(home)) as screen:
        await screen.press("ctrl+t", "ctrl+t")
        assert "Theme: light" in screen["prompt"]
        assert screen.app.screen.get_style_at(5, 30).bgcolor == Color.parse("#fbfaf6")
    assert Themes(home).current.name == "light"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[roles\n", "line 1"),
        ('[roles]\nfoee = "red"', "foe"),
        ('[roles]\nfoe = "reddish"', "reddish"),
        ('[colours]\ntext = "#12"', "#12"),
        ('base = "mine"', "base"),
    ],
)
def test_a_broken_theme_only_warns(tmp_path, text, fault):
    (tmp_path / "themes").mkdir()
    (tmp_path / "themes" / "mine.toml").write_text(text)
    (tmp_path / "theme.txt").write_text("mine")
    themes = Themes(tmp_path)
    assert themes.current.name == "dark"
    assert re.search(f"mine.toml is not used: .*{fault}", themes.faults[0])


def test_a_user_s_theme_gives_only_what_differs(tmp_path):
    (tmp_path / "themes").mkdir()
    (tmp_path / "themes" / "ember.toml").write_text('base = "light"\n[roles]\nfoe = "bold red"')
    (themes := Themes(tmp_path)).advance()
    assert not themes.current.dark
    assert themes.current.roles == load_theme(paths.theme("light")).roles | {"foe": "bold red"}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
async def test_ascii_mode_draws_only_ascii(example):
    async with opened(example.stem, themes=Themes(ascii=True)) as screen:
        drawn = "".join(strip.text for strip in screen.app.screen._compositor.render_strips())
    assert "1 Initiative" in drawn
    assert {letter for letter in drawn if not (letter.isascii() or letter.isalpha())} == set()


@pytest.mark.parametrize("symbols", ["●◆◇○×", "■□", "·█~^%▓░•◦o+!▒✗━│˙×◌", "─╌▓≈?∅◌◐"])
def test_symbols_that_are_drawn_together_stay_apart_in_ascii(symbols):
    assert len(set(symbols.translate(ASCII))) == len(symbols)


def test_a_lean_row_looks_the_same_as_textual_s_in_fewer_bytes():
    random, theme, console = Random(1), load_theme(paths.theme()), Console(color_system="truecolor")
    for _ in range(100):
        roles = (" ".join(random.choices([*theme.roles], k=random.randint(0, 2))) for _ in range(20))
        segments = [Segment(random.choice(["a", " "]), style_of(theme, each)) for each in roles]
        lean, usual = (kind(segments).render(console) for kind in (LeanStrip, Strip))
        assert cells(lean) == cells(usual)
        assert len(lean) < len(usual)


def cells(output):
    screen = pyte.Screen(30, 1)
    pyte.Stream(screen).feed(output + "x")
    row = (screen.buffer[0][x] for x in range(30))
    return [
        cell.bg if cell.data == " " and not (cell.reverse or cell.underscore or cell.strikethrough) else cell
        for cell in row
    ]
