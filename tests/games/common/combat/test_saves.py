import pytest

FIREBALL = "area burst at=Hall size=10m save=dex dr=15 damage=3d6 type=fire"


@pytest.fixture
def hall(gm):
    gm("game plain; zone Hall; add Gob x2 hp=20 scores=dex:2 at=Hall; add Imp hp=20 resist=fire at=Hall")
    return gm


def test_a_pass_takes_nothing_or_half_before_resistance(hall):
    assert hall(f"{FIREBALL} faces=6,5,4,13,12,15")["dealt"] == {"Gob 1": 0, "Gob 2": 15, "Imp": 0}
    assert hall(f"{FIREBALL} half faces=6,5,4,13,12,15")["dealt"] == {"Gob 1": 7, "Gob 2": 15, "Imp": 3}


def test_those_who_take_the_same_share_an_offer(hall):
    hall(f"{FIREBALL} faces=1,1,2,1,1,1")
    assert hall.offers == ['wound "Gob 1","Gob 2" 4 type=fire', "wound Imp 2"]


def test_the_saves_are_rolled_if_only_the_damage_is_typed(hall):
    data = hall(f"{FIREBALL} total=12")
    assert len(data["passed"] + data["failed"]) == 3
    hall.refused(f"{FIREBALL} faces=6,5,4,13", "invalid")


def test_a_declared_area_keeps_its_damage_until_it_lands(hall):
    assert "dealt" not in hall(f"rule harm apply; {FIREBALL} name=Bomb")
    assert hall("resolve Bomb dr=2 half faces=2,2,2,5,5,5")["dealt"] == {"Gob 1": 3, "Gob 2": 3, "Imp": 1}
    assert hall("show Imp")["hp"] == 19


@pytest.mark.parametrize("options", ["save=dex", "dr=12", "damage=1d6 half", "type=fire"])
def test_half_a_save_is_refused(hall, options):
    hall.refused(f"area burst at=Hall size=10m {options}", "invalid")


def test_checks(hall):
    assert hall("check gob1 dex dr=12 faces=10") == {"total": 12, "success": True}
    assert hall("check Gob 1 +4 adv faces=3,9") == {"total": 13, "success": None}
    assert hall("check Imp 3d6 under v10 faces=3,3,4")["success"] is True
    assert hall("check Imp,gob* dex v12 faces=10,9,11") == {"passed": ["Gob 1"], "failed": ["Gob 2", "Imp"]}
    assert "55% to pass" in hall.table.preview("check gob1 dex v12").text
    assert "not a score of Imp" in hall.refused("check Imp dex", "invalid")


def test_the_preview_gives_the_mean_and_the_chance_to_save(hall):
    assert "mean 10.5; 30% to 40% to save" in hall.table.preview(FIREBALL).text


def test_a_slip_for_a_score_is_refused(hall):
    assert "Did you mean dex" in hall.refused("area burst at=Hall size=10m save=dexx dr=9", "invalid")


@pytest.mark.parametrize("dice", ["faces=1,1,1", "total=1"])
def test_a_player_enters_no_dice_for_a_foe(hall, dice):
    hall("add Ana pc; seat ana Ana")
    assert "22" not in hall.refused(f"@ana area burst by=Ana at=Hall size=10m save=dex dr=9 {dice}", "invalid")


def test_the_gm_is_offered_the_damage_to_someone_hidden_in_a_players_area(hall):
    hall(f"rule harm apply; add Ana pc; seat ana Ana; hide Imp; @ana {FIREBALL} by=Ana faces=2,2,2")
    (request,) = hall.table.requests.waiting
    assert hall(request.line)["amount"] == 3
