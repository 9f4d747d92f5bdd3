def cells(gm):
    return [who.cell.name for who in gm.fight.roster()]


def test_each_takes_the_free_cell_nearest_the_middle(gm):
    gm("game plain; grid 5x1; add Rock object at=C1; add Rat x3 at=A1:E1")
    assert cells(gm) == ["B1", "D1", "A1", "C1"]


def test_when_all_are_taken_the_rest_share_the_best(gm):
    gm("game plain; grid 3x1; paint wall B1; add Rat x3 at=A1:C1")
    assert cells(gm) == ["A1", "C1", "A1"]


def test_a_cell_that_someone_leaves_is_free_again(gm):
    gm("game plain; grid 9x1; add Ana at=I1; add Ben at=B1; add Cy at=H1; place Ana,Ben,Cy A1:C1")
    assert cells(gm) == ["A1", "B1", "C1"]


def test_a_crowd_of_big_creatures_does_not_overlap(gm):
    gm("game plain; grid 90x90; add Ogre x999 size=large at=A1:CK89")
    corners = [who.cell for who in gm.fight.roster()]
    assert len({(x + dx, y + dy) for x, y in corners for dx in (0, 1) for dy in (0, 1)}) == 4 * 999
