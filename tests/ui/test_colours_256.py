import re

import pytest
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.color import Color as TextualColor

from tests.support.contrast import contrast
from tracker import paths
from tracker.ssh.colours import recoloured
from tracker.ui.colours_256 import GREYS, Colours256, style_in_256
from tracker.ui.theme import load_theme, style_of

LINES = ("frame", "box", "floor", "remembered", "never-seen")
"""Roles that draw no text."""


@pytest.fixture(params=sorted(paths.shipped("themes").glob("*.toml")), ids=lambda path: path.stem)
def theme(request):
    return load_theme(request.param)


def shown(theme, roles):
    return style_in_256(style_of(theme, roles), theme)


def test_text_stands_out(theme):
    least = 7 if theme.name == "high-contrast" else 4.5
    roles = [role for role in theme.roles if role not in LINES]
    text = ("pc", "ally", "foe", "ready", "secret", "muted", "wounded", "key")
    roles += [f"{role} {ground}" for role in text for ground in ("selected", "bar", "in-sight")]
    ratios = {role: round(contrast(shown(theme, role)), 2) for role in roles}
    assert {role: ratio for role, ratio in ratios.items() if ratio < least} == {}


def test_backgrounds_are_greys(theme):
    grounds = ["", "bar", "selected", "walk", "run", *(["in-sight"] if theme.dark else [])]
    assert [role for role in grounds if shown(theme, role).bgcolor.number not in GREYS] == []


def test_roles_stay_apart(theme):
    for roles in (("", "in-sight", "run", "walk", "aimed", "declared"), ("", "selected"), ("", "bar")):
        assert len({shown(theme, role).bgcolor for role in roles}) == len(roles), roles
    for roles in (("pc", "ally", "foe"), ("ready", "magic", "spent", "wounded"), ("floor", "remembered", "never-seen")):
        assert len({shown(theme, role).color for role in roles}) == len(roles), roles


def test_a_player_and_the_gm_get_the_same_colours(theme):
    style = style_of(theme, "walk")
    [segment] = Colours256(theme).apply([Segment("x", style)], TextualColor(0, 0, 0))
    sent = recoloured(Style.parse(str(style)).render("x"), "256", theme)
    assert re.findall(r"8;5;(\d+)", sent) == [str(segment.style.color.number), str(segment.style.bgcolor.number)]


def test_a_users_theme_may_choose_and_otherwise_a_dark_tint_is_grey(tmp_path):
    file = tmp_path / "own.toml"
    file.write_text('[roles]\nbar = "on #101828"\nfoe = "#AA0000"\n[palette-256]\n"#AA0000" = 200\n')
    theme = load_theme(file)
    assert shown(theme, "foe").color == Color.from_ansi(200)
    assert shown(theme, "bar").bgcolor.number in GREYS
    file.write_text('[palette-256]\n"#aa0000" = 256\n')
    with pytest.raises(ValueError, match="255"):
        load_theme(file)
