from tests.support.screen import opened
from tracker.core.grid.cells import Cell
from tracker.ui.draw.grid import framing
from tracker.ui.draw.grid.outside import outside_of
from tracker.ui.draw.grid.picture import Picture
from tracker.ui.draw.view import View


def picture(gm):
    return Picture(View(gm.fight, gm.table.game), is_large=False)


def drawn(gm, corner=None):
    return "\n".join("".join(text for text, _ in row) for row in picture(gm).window(corner or Cell(0, 0), 62, 21))


def test_names_give_way_to_tokens_and_terrain(gm):
    gm("link Lane Moor; zone Moor rough; add Mira pc vit=7 at=Lane; grid auto; place Mira B2")
    assert all(word in drawn(gm) for word in ("Lane", "Moor", "Mi"))
    assert drawn(gm).count("~~") == 25
    assert len({len(row) for row in drawn(gm).splitlines()}) == 1


def test_the_ground_round_a_building_is_outside_until_someone_stands_there(gm):
    gm("game plain; grid 20x20; wall C3:P16")
    assert Cell(0, 0) in outside_of(gm.fight)
    assert Cell(5, 5) not in outside_of(gm.fight)
    assert "╱╱" in drawn(gm)
    gm("add Mira at=A1")
    assert not outside_of(gm.fight)


def test_a_window_shows_as_many_cells_as_fit(gm):
    gm("grid 100x100")
    corner = framing.corner_showing(picture(gm), [Cell(50, 50), Cell(0, 0), Cell(68, 69)], 63, 21, Cell(0, 0))
    assert corner == Cell(49, 50)
    assert framing.corner_showing(picture(gm), [Cell(58, 60)], 63, 21, corner) == corner


def test_an_empty_map_opens_on_its_floor(gm):
    gm("grid 100x100; paint wall A1:CV100; paint floor CA80:CC82")
    assert framing.opening_cells(picture(gm).view) == [Cell(79, 80)]


async def test_the_view_goes_to_the_latest_change():
    async with opened("cellar-rats") as screen:
        await screen.type(":grid 90x90\n:place Lune CA80\n")
        assert "CA" in screen["grid"]
        await screen.type(":place rat1 AA40\n")
        assert "AA" in screen["grid"]
        assert "CA" not in screen["grid"]
