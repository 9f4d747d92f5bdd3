"""What a picker lists, for the GM and for a player."""

from tests.support.gm import GM
from tracker.clients import picklist as picklists
from tracker.clients.local import LocalClient
from tracker.clients.view_as import ViewAsClient


def client_for(script, seat=None):
    gm = GM()
    gm(script)
    return ViewAsClient(LocalClient(gm.table), seat) if seat else LocalClient(gm.table)


def test_a_player_is_not_offered_the_hidden_or_told_the_odds_against_a_closed_foe():
    fight = "game plain; add Vex pc hp=9; action Vex axe hit=+2; add Orc ac=12; add Lich secret; seat ana Vex"
    own, players = (client_for(fight, seat).picklist("use Vex ", "").rows for seat in (None, "ana"))
    assert [row.candidate.label for row in own] == ["Orc", "Lich"]
    assert [row.candidate.label for row in players] == ["Orc"]
    assert (own[0].preview.outlook.chance is None, players[0].preview.outlook.chance is None) == (False, True)


def test_a_verb_that_is_not_the_players_lists_nothing():
    assert client_for("add Vex pc vit=3; seat ana Vex", "ana").picklist("remove ", "") is None


def test_an_area_that_catches_the_most_foes_and_no_friend_comes_first():
    client = client_for(
        "game plain; grid 30x1; add Vex pc at=A1; add Odo pc at=F1; add Near at=G1; add Far x3 at=T1:V1;"
        "action Vex blast radius=10ft"
    )
    assert client.picklist("use Vex ", "").rows[0].wording.startswith('blast "Far')


def test_in_a_crowd_only_the_nearest_are_previewed(monkeypatch):
    monkeypatch.setattr(picklists, "MOST_SECONDS", 60)
    client = client_for("game plain; grid 40x40; add Orc x300 at=A1:AN10; add Vex pc at=AN11")
    rows = client.picklist("attack Vex ", "").rows
    assert sum(row.preview is not None for row in rows) == picklists.MOST_PREVIEWS
    assert (len(rows), rows[0].preview.outlook.distance) == (300, 4)
