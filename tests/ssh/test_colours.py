import pytest

from tracker import paths
from tracker.ssh.colours import depth_of, recoloured
from tracker.ui.theme import load_theme, style_of


@pytest.mark.parametrize(
    ("term", "sent", "depth"),
    [
        ("xterm", {}, "16"),
        ("xterm-256color", {"NO_COLOR": ""}, "256"),
        ("xterm", {"COLORTERM": "truecolor"}, "true"),
        ("xterm-kitty", {"NO_COLOR": "0", "COLORTERM": "truecolor"}, "none"),
    ],
)
def test_the_depth_follows_what_the_player_sent(term, sent, depth):
    assert depth_of(term, sent) == depth


@pytest.mark.parametrize("path", sorted(paths.shipped("themes").glob("*.toml")), ids=lambda path: path.stem)
def test_without_colour_the_selection_and_the_cursor_still_stand_out(path):
    theme = load_theme(path)

    def drawn(roles):
        return recoloured(style_of(theme, roles).render("x"), "none", theme)

    assert drawn("") == drawn("bar") == "x\x1b[0m"
    assert drawn("selected") == drawn("cursor") == "\x1b[7mx\x1b[0m"
    for ground in ("floor", "walk", "aimed", "token-foe"):
        assert drawn(f"{ground} cursor") != drawn(ground)
