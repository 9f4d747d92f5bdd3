import pytest

from tracker.core.grid.cells import Cell
from tracker.games import GAMES
from tracker.language.aiming import aim_of, aimed_at, can_aim


@pytest.fixture
def fight(gm):
    gm("game plain; grid 12x12; add Mira pc at=A1; add Orc at=F6; add Rat x2 at=B2:C2; action Mira fireball")
    return gm.fight


@pytest.mark.parametrize(
    ("line", "aim", "aimed"),
    [
        ("area burst by=Mira at=Orc radius=2sp", "F6", "area burst by=Mira at=H8 radius=2sp"),
        ('area cone by=Mira toward="Rat 2" name=B2', "C2", "area cone by=Mira toward=H8 name=B2"),
        ("area cone by=Mira", None, "area cone by=Mira toward=H8"),
        ("area burst by=Mira ", None, "area burst by=Mira at=H8"),
        ("area burst at=", None, "area burst at=H8"),
        ("use Mira fireball Orc +2", "F6", "use Mira fireball H8 +2"),
        ("use Mira fireball Rat 2", "C2", "use Mira fireball H8"),
        ("use Mira fireball ", None, "use Mira fireball H8"),
        ("move Mira ", None, "move Mira H8"),
        ("move Mira C4 ", "C4", "move Mira H8 "),
        ("path Mira", "A1", "path Mira H8"),
        ("paint wall C1:", "C1", "paint wall C1:H8"),
        ("paint wall C1:C6", "C6", "paint wall C1:H8"),
        ("open C4 ", "C4", "open C4 H8"),
        ("add Wolf x3", None, "add Wolf x3 at=H8"),
    ],
)
def test_a_cell_takes_the_place_of_the_aim(fight, line, aim, aimed):
    found = aim_of(line, fight, GAMES)
    assert (found.name if found else None) == aim
    assert aimed_at(line, Cell(7, 7), fight, GAMES) == aimed


@pytest.mark.parametrize("line", ["", "saveas B2", "say meet at C4", "wound Orc 2", "move ", "nonsense C4"])
def test_a_line_with_no_place_cannot_be_aimed(fight, line):
    assert not can_aim(line, fight, GAMES)
    assert aimed_at(line, Cell(7, 7), fight, GAMES) == line
