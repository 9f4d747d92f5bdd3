from tracker.games.plain import SPEEDS


def test_a_bare_move_stays_cells_and_says_so_once(gm):
    assert gm.text("game plain; add Orc x3 move=30").count("move=30ft") == 1
    assert gm('show "Orc 1"')["move"] == 30
    assert "ft" not in gm.text("add Imp move=6")


def test_a_fight_measured_in_feet_shows_feet(gm):
    def walk():
        return SPEEDS.readout(gm.fight, next(iter(gm.fight.combatants.values())))[-1][-1][0]

    gm("game plain; add Imp move=4")
    assert walk() == "4 cells"
    gm("add Orc move=30ft")
    assert walk() == "4 cells (20 ft)"
