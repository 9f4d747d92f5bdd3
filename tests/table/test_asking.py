"""`ask`, and when requests lapse."""

import pytest

from tests.support.seats import heard, played, told_of

FIGHT = """game plain; link Hall Crypt; add Vex pc hp=20 init=9 at=Hall; add Lyra pc hp=20 init=8 at=Hall
add Goblin x2 hp=30 ac=1 init=5 at=Crypt; add Gobfather hp=50 secret init=6 at=Crypt
seat ana Vex; seat ben Lyra; seat cy; start"""


@pytest.fixture
def gm():
    return played(FIGHT)


def waiting(gm):
    return [each.line for each in gm.table.requests.waiting]


def hp(gm, who):
    return gm(f"show {who}")["hp"]


def test_a_forbidden_line_offers_to_ask_and_the_offer_works(gm):
    offer = gm.table.run("wound Vex 3", "ana").refusal.offer
    assert offer.line == "ask wound Vex 3"
    gm(f"@ana {offer.line}")
    assert "20 → 17" in gm.table.requests.waiting[0].reason
    assert "20 → 17" in gm.table.preview("allow").text
    assert told_of(gm, "allow") == ["Vex takes 3 damage"]
    assert gm.table.run("wound Vex 3", "cy").refusal.offer is None
    gm.refused("@cy ask wound Vex 3", "forbidden")
    gm.refused("ask wound Vex 3", "invalid")


def test_names_mean_what_they_did_in_the_players_view(gm):
    gm("@ana ask wound gob* 2d6 type=fire half faces=4,4; rename gob2 Snik")
    assert "Snik" in waiting(gm)[0]
    gm("allow")
    assert [hp(gm, who) for who in ("gob1", "Snik", "Gobfather")] == [26, 26, 50]
    assert "Gobfather" not in gm.refused("@ana ask wound Gobf 1", "invalid")


def test_a_name_that_has_gone_is_not_taken_for_another(gm):
    gm("add Gob hp=3; @ana ask wound Gob 1; remove Gob; remove Goblin*")
    assert "no longer" in gm.refused("allow", "impossible")


def test_the_preview_follows_the_fight(gm):
    gm("@ana ask wound Vex 3; wound Vex 10")
    assert "10 → 7" in gm.table.requests.waiting[0].reason


@pytest.mark.parametrize(
    "line",
    ["host", "import a.csv", "script a.fight", "saveas a.jsonl", "seat ana gm", "unseat ben", "keep Vex", "allow"],
)
def test_allow_runs_nothing_that_reaches_outside_the_fight(gm, line, tmp_path, monkeypatch):
    folder = tmp_path / "empty"
    folder.mkdir()
    monkeypatch.chdir(folder)
    before = gm.fight
    assert gm.text(f"@ana ask {line}; allow").startswith("Not run")
    assert (gm.fight, waiting(gm), gm.offers, list(folder.iterdir())) == (before, [], [], [])


def test_plain_words_nonsense_and_what_needs_no_asking(gm):
    assert gm.text("@ana ask may I climb the wall; allow") == "Yes to ana: may I climb the wall"
    assert gm.text("@ana ask open the chest?; decline") == "Declined ana: open the chest?"
    assert "Did you mean heal" in gm.refused("@ana ask hael Vex 3", "invalid")
    assert "Did you mean wound" in gm.refused("@ana ask wond Vex 3", "invalid")
    for line in ("xyzzy", "wound Vex", "ask heal Vex 1"):
        gm.refused(f"@ana ask {line}", "invalid")
    assert gm("@ana ask show Vex")["hp"] == 20
    assert not waiting(gm)
    assert "without asking" in gm.text("@ana ask move Vex Crypt")
    assert gm("allow; show Vex")["at"] == "Crypt"


def test_asking_to_undo_a_roll(gm):
    gm("rule harm apply; @ana attack Vex gob1 ranged hit=+30 damage=4 faces=10")
    gm.refused("@ana undo", "forbidden")
    gm("@ana ask undo; allow")
    assert hp(gm, "gob1") == 30


def test_real_dice_are_asked_of_the_gm(gm):
    gm("rule dice table; @ana ask heal Vex 1d4; allow")
    assert gm.offers == ["heal Vex 1d4"]


def test_a_request_lapses_when_its_character_does_something_else(gm):
    gm("@ana ask heal Vex 3; @ana say hello; @ana show Vex; @ben check Lyra")
    assert waiting(gm) == ["heal Vex 3"]
    assert "lapsed because you did something else with Vex: heal Vex 3" in gm.text("@ana check Vex")
    assert not waiting(gm)


@pytest.mark.parametrize("ending", ["next; next; next; next; next", "end", "fight"])
def test_a_request_lapses_with_the_round_or_the_fight_and_both_are_told(gm, ending):
    assert "ben's request has lapsed" in gm.text(f"@ben ask heal Lyra 3; {ending}")
    gm.refused("allow", "impossible")
    assert "Your request has lapsed" in gm.text("@ben show")


def test_a_round_that_opens_in_secret_lapses_nothing_yet(gm):
    gm("add Spy hp=1 secret init=30; @ben ask heal Lyra 3")
    while gm("next")["active"] != "Spy":
        pass
    assert waiting(gm)
    gm("next")
    assert not waiting(gm)


def test_harm_that_is_owed_adds_up_outlasts_the_round_and_never_goes_unsaid(gm):
    attack = "@ana attack Vex gob1 ranged hit=+30 faces=10 damage="
    gm(f"{attack}4; {attack}5; next; next; next; next; next; allow")
    gm(gm.offers[0])
    assert waiting(gm) == ['wound "Goblin 1" 5']
    assert 'no longer offered because the fight is over: wound "Goblin 1" 5' in gm.text("end")


def test_the_oldest_of_too_many_lapses_with_a_word(gm):
    assert "too many were waiting: heal Vex 1" in gm.text(";".join(f"@ana ask heal Vex {n}" for n in range(1, 6)))


def test_the_gm_can_wound_whom_a_players_area_caught(gm):
    assert "from ana's area" in gm.text("@ana area burst by=Vex at=Crypt size=10m; wound caught 7")
    assert [hp(gm, who) for who in ("gob1", "Gobfather", "Vex")] == [23, 43, 20]
    assert not any("Gobfather" in text for _, text in heard(gm))
    gm.refused("@ben ask wound caught 1", "invalid")


def test_the_gms_own_caught_stays_theirs_and_the_answer_says_so(gm):
    text = gm.text("area burst at=Hall size=10m; @ana area burst by=Vex at=Crypt size=10m; wound caught 7")
    assert "your own area; ana's later one caught Gobfather," in text
    assert [hp(gm, who) for who in ("gob1", "Vex")] == [30, 13]


def test_a_whisper_reaches_only_its_ends(gm):
    gm('@ana whisper be take the "gem"; @ana whisper gm I lie; whisper cy boo; undo')
    said = {seat: [text for _, text in heard(gm, seat) if "whispers" in text] for seat in ("ana", "ben", "cy", "")}
    assert said["ana"] == ['ana whispers to ben: take the "gem"', "ana whispers to the GM: I lie"]
    assert said["ben"] == said["ana"][:1]
    assert len(said["cy"]) == 2
    assert said[""] == []
    for line in ("whisper gm hi", "@ana whisper ana hi", "@ana whisper zed hi", "@ana whisper ben"):
        gm.refused(line, "invalid")


def test_anothers_whisper_does_not_hold_up_an_undo(gm):
    gm("@ana move Vex Crypt; @ben whisper gm psst; @ana undo")
    assert gm("show Vex")["at"] == "Hall"


def test_pointing_saves_nothing_and_names_nothing_hidden(gm):
    entries = len(gm.table.journal)
    assert gm.text("@ana point cry") == "You point at Crypt"
    gm.refused("@ana point Gobfather", "invalid")
    assert len(gm.table.journal) == entries


def test_a_players_own_command_follows_a_rename():
    gm = played("add Mira pc vit=7; add Orc vit=3; seat ana Mira; start; @ana ask pay Mira 1")
    gm("rename Mira Zed; rename Orc Mira")
    assert waiting(gm) == ["pay Zed 1"]
    gm("allow")
    assert (gm.dice("Zed"), gm.dice("Mira")) == ({"ad": 6, "used": 1}, {"ad": 3})


def test_a_ruling_follows_a_rename():
    gm = played("game plain; link Hall Crypt Yard Gate Moon; add Vex pc at=Hall; seat ana Vex; start")
    gm.refused("@ana move Vex Moon", "ruling")
    gm("rename Vex Zed; rename Moon Sun; allow")
    assert gm("show Zed")["at"] == "Sun"


def test_requests_go_with_their_seat(gm):
    gm("@ana ask wound Vex 3; @ben ask wound Lyra 1; unseat ana")
    assert "ana's request has lapsed" in gm.reply.text
    assert waiting(gm) == ["wound Lyra 1"]
