import json

import pytest

from tests.support.gm import GM
from tracker.cli import main
from tracker.store.logins import LoginStore
from tracker.table.requests import MOST_FOR_A_SEAT, Request, Requests


@pytest.fixture
def table(gm):
    gm("""
        link Gate Yard Hall
        add Velka pc vit=8 md=3 bm=10 init=9 at=Gate; add Ben pc vit=4 init=7 at=Gate; add Orc vit=5 init=1 at=Hall
        seat ana Velka; seat ben Ben; seat cy; seat boss gm; start
    """)
    return gm


def log_of(gm, seat):
    return [(entry.n, event.text) for entry in gm.table.seat_log(seat).backwards() for event in entry.events][::-1]


@pytest.mark.parametrize(
    "line",
    [
        "@ana wound Orc 1", "@ana refresh Velka", "@ana place Velka Hall", "@ana note hm", "@ana redo", "@ana start",
        "@ana pay Velka,Ben 1", "@ana rule sprint 9", "@ana area burst at=Hall size=5m", "@ana @ben pay Ben 1",
        "@ana area burst by=Ben at=Hall size=5m", "@ana seat ana Orc", "@ana next faces=1", "@ana allow",
        "@ben delay", "@ana undo", "@cy roll d6", "@cy undo", "@boss host", "@boss seat x key=x.pub",
        "@boss import x.csv", "@boss script x.fight", "@ana import x.csv",
    ],
)  # fmt: skip
def test_what_is_forbidden(table, line):
    table.refused(line, "forbidden")


def test_what_is_allowed(table):
    table("@cy show Orc; @cy range Velka Orc; @cy rule; @ben check Ben; @ana delay; @ana act Velka; @boss wound Orc 1")
    assert table.text("@cy say well played") == "cy: well played"


def test_a_player_ends_only_their_own_spell(table):
    table("effect Velka Slowed; @ana cast Velka Ward md=1 ongoing on=Ben")
    table.refused("@ana clear Velka Slowed", "forbidden")
    table.refused("@ben clear Ben Ward", "forbidden")
    assert table("@ana clear Ben Ward; show Velka")["effects"] == ["Slowed"]


def test_typed_faces_are_marked_or_forbidden(table):
    assert "(entered)" in table.text("@ana check Velka faces=2")
    table("rule player-faces forbidden")
    table.refused("@ana check Velka faces=2", "forbidden")


def test_a_ruling_becomes_a_request(table):
    assert "GM has been asked" in table.refused("@ana move Velka Hall", "ruling")
    assert table("decline; show Velka")["at"] == "Gate"
    table.refused("allow", "impossible")
    table.refused("@ana move Velka Hall", "ruling")
    assert "GM's call" in table.text("allow")
    assert table("@ana show Velka")["at"] == "Hall"


def test_a_second_reroll_is_a_ruling_for_a_player(table):
    table("@ana check Velka faces=0; @ben check Ben faces=0; @ana reroll 1 faces=0")
    table.refused("@ana reroll 1", "ruling")


def test_undo_is_for_ones_own_latest_change_with_no_dice(table):
    table("@ana pay Velka 1; @ana undo; @ana check Velka")
    assert "rolled dice" in table.refused("@ana undo", "forbidden")
    table("@ana pay Velka 1; @ben pay Ben 1")
    table.refused("@ana undo", "forbidden")


def test_undo_past_a_secret_change_waits_for_the_gm(table):
    table("@ana pay Velka 2; add Lurker vit=2 secret; @ana undo")
    assert table.dice("Velka")["used"] == 2
    table("allow")
    assert ("used" in table.dice("Velka"), table.dice("Lurker")) == (False, {"ad": 2})
    assert log_of(table, "ana")[-1][1].endswith("Velka pays 2 AD")


def test_the_gm_is_told_of_a_secret_that_is_run_into_and_offered_what_follows(table):
    table("add Lurker vit=2 secret at=Hall; add Spy vit=2 secret at=Yard")
    assert table("@ana cast Velka Fire md=1 at=Hall size=10m faces=2")["caught"] == ["Orc"]
    assert "Lurker" in table.table.journal.last.events[-1].text
    assert table.table.requests.waiting[0].line == "check Orc,Lurker v2"
    assert table("@ana move Velka Hall run")["at"] == "Hall"
    assert "Spy" in table.table.journal.last.events[-1].text


def test_a_secret_turn_is_only_a_pause(table):
    table("add Lurker vit=2 secret init=8")
    assert table("@ana next")["active"] == "Velka"
    entries = len(table.table.journal)
    table("@ana next")
    assert (len(table.table.journal), table.fight.active.name) == (entries, "Lurker")


def test_an_ambusher_appears_on_its_first_turn(table):
    assert "Wolf" not in table("add Wolf vit=2 ambush init=8; @ana show")["order"]
    assert table("@ana next")["active"] == "Wolf"


def test_a_secret_zone_is_known_only_from_inside(table):
    table("zone Crypt secret; link Gate Crypt; place Ben,Orc Crypt")
    assert [table(f"@{seat} show")["order"] for seat in ("ana", "ben")] == [["Velka"], ["Velka", "Ben", "Orc"]]
    assert ["Crypt" in str(log_of(table, seat)) for seat in ("ana", "ben")] == [False, True]


def test_a_foes_dice_are_a_word_unless_the_rule_is_open(table):
    table("pay Orc 1; wound Orc 3")
    assert table("@ana show Orc")["condition"] == "badly hurt"
    assert not any(
        event.readout
        for entry in table.table.seat_log("ana").backwards()
        for event in entry.events[:1]
        if "Orc" in event.text
    )
    assert table("rule foe-dice open; @ana show Orc")["dice"]["wounded"] == 3


def test_access_outlasts_a_fight_and_undo_does_not_restore_it(tmp_path):
    first, second = GM(tmp_path / "one.jsonl"), GM()
    first.table.access = second.table.access = access = LoginStore(tmp_path / "seats.json")
    with first.table.journal:
        code = first("seat ana")["code"]
    assert code not in (tmp_path / "one.jsonl").read_text() + (tmp_path / "seats.json").read_text()
    assert second("seat ana")["code"] is None
    assert access.credentials()["ana"].takes_code(code.upper().replace("-", " "))
    second("unseat ana; undo")
    assert access.credentials() == {}


@pytest.mark.parametrize(
    ("content", "words"),
    [(None, "No such file"), ("hello", "no OpenSSH public key"), ("-----BEGIN OPENSSH PRIVATE KEY-----", ".pub")],
)
def test_a_bad_key_file_is_named(gm, tmp_path, content, words):
    if content:
        (tmp_path / "key").write_text(content)
    assert words in gm.refused(f'seat ana key="{tmp_path / "key"}"', "invalid")


def test_show_as_a_seat_counts_in_its_own_numbers(tmp_path, capsys):
    gm = GM(tmp_path / "a.jsonl")
    with gm.table.journal:
        gm("add Spy vit=1 secret; note hm; add Ana pc vit=3; seat ana Ana; @ana pay Ana 1; @ana pay Ana 1")
    main(["show", str(tmp_path / "a.jsonl"), "--as", "ana", "--at", "1", "--json"])
    assert [who["dice"]["used"] for who in json.loads(capsys.readouterr().out)["combatants"]] == [1]


def test_a_secret_attack_or_area_leaves_no_trace(table):
    before = log_of(table, "ana")
    table("add Ghost vit=4 secret at=Gate; area burst by=Ghost at=Gate size=10m name=Doom")
    table("resolve Doom; attack Ghost Velka")
    assert log_of(table, "ana") == before
    assert "Nobody has attacked" in table.refused("@ana defend Velka", "impossible")


def test_the_round_holds_when_the_active_character_is_hidden(table):
    assert table("zone Crypt secret; place Velka Crypt; @ben show")["round"] == 1


def test_what_follows_a_players_roll_is_offered_to_the_gm_once(table):
    table("@ana cast Velka Fire md=1 at=Hall size=10m faces=2; allow")
    table(f"{table.offers[0]} faces=0")
    assert table.offers == ["wound failed 1"]
    table("place Orc Gate; attack Orc Ben faces=2; @ben defend faces=0; wound ben 1")
    assert table.table.requests.waiting == ()


def test_a_player_cannot_waive_the_cost_of_a_move(table):
    table.refused("@ana move Velka Yard pay=0", "ruling")


def test_a_player_cannot_use_force(table):
    assert "Only the GM can use force" in table.refused("@ana move Velka Hall force", "forbidden")


def test_a_closed_foes_actions_are_not_shown(table):
    table("action Orc cleaver reach; action Ben sling ranged")
    assert "cleaver" not in table.text("@ana show Orc") + json.dumps(table("@ana show"))
    assert table("@ana show Ben")["actions"] == ["sling"]
    assert table("rule foe-dice open; @ana show Orc")["actions"] == ["cleaver"]


def test_a_hidden_member_of_a_group_is_not_shown_and_stays_in_it(table):
    table("add Spy ally vit=2 secret at=Gate; add Mule ally vit=2 at=Gate; group Velka,Spy; group Ben,Mule")
    assert table("@ana show Velka")["group"] == []
    table("group Velka,Spy,Mule; @ana move Velka Yard")
    assert table("show Spy")["group"] == ["Spy", "Mule"]


def test_a_seat_has_only_its_latest_few_requests_waiting():
    requests = Requests()
    for number in range(MOST_FOR_A_SEAT + 2):
        requests.add(Request("ana", f"move Imp{number} Hall", "Too far", "move", (f"Imp{number}",)))
    assert [each.who for each in requests.waiting] == [(f"Imp{n + 2}",) for n in range(MOST_FOR_A_SEAT)]
