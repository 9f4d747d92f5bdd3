import pytest

from tracker.games import GAMES


def test_a_shot_names_what_lies_on_its_line(gm):
    gm("grid 12x3; paint obstacle C2; paint cover F2:G2,A2,F1; add Ana pc vit=6 at=A2; add Orc vit=3 at=J2")
    gm("add Cask object at=E2; add Urn object at=E3; add Imp vit=1 at=H2")
    assert "crosses Cask, an obstacle at C2 and cover at F2 and G2:" in gm.text("attack Ana Orc ranged")


def test_a_player_is_not_told_of_a_secret_object(gm):
    gm("grid 9x3; add Ana pc vit=6 at=A2; add Orc vit=3 at=H2; add Trap object secret at=E2; seat ana Ana")
    assert "Trap" not in gm.text("@ana attack Ana Orc ranged")


@pytest.mark.parametrize("game", ["narateer", "kleptonomicon", "plain"])
def test_range_bands_count_links(gm, game):
    gm(f"game {game}; add Ana pc {GAMES[game].sample_stats}")
    gm("action Ana bow ranged range=long; link Gate Yard Hall Keep; place Ana Gate")

    def reached(band):
        return [zone.name for zone in gm.fight.zones.values() if gm(f"range Ana {zone.name} {band}")["in_range"]]

    assert [len(reached(band)) for band in ("short", "medium", "long")] == [1, 2, 4]
    gm("rule bands 1,2,3")
    assert [len(reached(band)) for band in ("short", "medium")] == [2, 3]


def test_a_band_has_no_length_on_the_grid(gm):
    gm("game kleptonomicon; grid 5x5; add Ana at=A1")
    assert "range for zones" in gm.refused("range Ana C3 long", "invalid")
    assert gm("range Ana C3 medium")["limit"] == 1
