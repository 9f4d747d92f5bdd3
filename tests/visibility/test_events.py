import pytest


@pytest.fixture
def heard(gm):
    gm("zone Yard; add Ana pc vit=5 at=Yard; add Orc vit=3 secret at=Yard; add Orca vit=3 at=Yard; seat ana Ana")

    def heard(line):
        before = len(gm.table.seat_log("ana"))
        gm(line)
        log = gm.table.seat_log("ana")
        return [event.text for event in next(log.backwards()).events] if len(log) > before else []

    return heard


def test_a_list_is_worded_without_the_hidden(heard):
    assert heard("area burst at=Yard size=10m") == ["A burst at Yard catches Ana and Orca"]


def test_a_list_of_only_the_hidden_has_its_own_word_or_is_not_told(heard):
    assert heard("area burst at=Yard size=10m only=Orc") == ["A burst at Yard catches nobody"]
    assert heard("attack Ana Orc") == []


def test_a_hidden_name_inside_a_visible_one_does_not_matter(heard):
    assert heard("attack Orca Ana,Orc") == ["Orca attacks Ana"]


def test_an_event_is_not_told_without_its_actor(heard):
    assert heard("area burst by=Orc at=Yard size=10m") == []
