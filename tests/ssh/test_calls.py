"""The bell, the title and the review, through the real OpenSSH client."""

import re

import pytest

from tests.support.ssh import Host

SCRIPT = """
zone Yard
add Orc vit=5 bm=10 init=20 at=Yard
add Mira pc vit=7 bm=12 init=15 at=Yard
add Lurker vit=4 init=10 secret at=Yard
add Odo pc vit=6 init=5 at=Yard
seat ana Mira key=KEY
seat ben Odo key=KEY
seat boss gm key=KEY
start
note the idol is cursed
"""
RESTORE = b"\x1b[23;0t"


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path, SCRIPT).serve()
    yield host
    host.close()


def seated(host, seat, *options):
    terminal = host.join(seat, *options)
    terminal.sees("Orc")
    return terminal


def gm(host, lines):
    said = host.lines("boss", f"{lines}\n").stdout
    assert "Refused" not in said, said


def rings(host, terminal):
    """Counts the rings, once all that the table has sent so far has arrived."""
    word = f"mark{len(terminal.raw)}"
    gm(host, f"say {word}")
    terminal.sees(word)
    return terminal.raw.count(b"\a")


def test_a_turn_rings_once_and_a_hidden_turn_not_at_all(host):
    ana, ben = seated(host, "ana"), seated(host, "ben")
    gm(host, "next")
    assert (rings(host, ana), rings(host, ben)) == (1, 0)
    assert (ana.screen.title, ben.screen.title) == ("Your turn: Mira - tracker", "")
    gm(host, "next\nwound Lurker 1")
    assert (rings(host, ana), ana.screen.title) == (1, "Your turn: Mira - tracker")
    gm(host, "next")
    assert (rings(host, ana), rings(host, ben), ana.screen.title, ana.raw.count(RESTORE)) == (1, 1, "", 1)
    ben.type("q")
    ben.until(lambda: RESTORE in ben.raw)


def test_each_attack_and_a_choice_ring_and_the_banner_names_the_key(host):
    ana = seated(host, "ana")
    gm(host, "attack Orc Mira faces=2")
    assert rings(host, ana) == 1
    assert re.match(r" DEFEND: Press \S for Mira", ana.screen.display[0])
    gm(host, "attack Orc Mira faces=2")
    assert rings(host, ana) == 2
    gm(host, "trance Mira 3 force\nwound Mira 2")
    assert rings(host, ana) == 3
    assert re.match(r" YOUR CHOICE: Press \S to choose for Mira", ana.screen.display[0])


def test_initiative_is_called_for(host):
    ana = seated(host, "ana")
    gm(host, "end\nfight\nstart ask")
    ana.sees("ROLL INITIATIVE")
    assert (ana.raw.count(b"\a"), ana.screen.title) == (1, "Roll initiative - tracker")


def test_a_whisper_and_an_answer_call_only_their_own_seat_until_a_key(host):
    ana, ben = seated(host, "ana"), seated(host, "ben")
    gm(host, "whisper ana the floor is hollow")
    assert (rings(host, ana), rings(host, ben), ana.screen.title) == (1, 0, "A whisper - tracker")
    assert "the floor is hollow" in ana.screen.display[0]
    ana.type(":ask may I jump\n")
    ana.until(lambda: not ana.screen.title and "GM" in ana.screen.display[-3] + ana.screen.display[-2])
    gm(host, "allow\npoint Yard")
    assert (rings(host, ana), rings(host, ben), ana.screen.title) == (2, 0, "Your request - tracker")


def test_the_bell_is_turned_off_by_a_key_the_palette_or_the_ssh_command(host):
    by_key, by_palette = seated(host, "ana"), seated(host, "ana")
    by_command = seated(host, "ana", "-oSetEnv=TRACKER_BELL=off")
    by_key.type("\a")
    by_palette.type("\x10")
    by_palette.sees("Search for commands")
    by_palette.type("bell")
    by_palette.sees("Turn the bell")
    by_palette.type("\n")
    for each in (by_key, by_palette):
        each.sees("are off")
    gm(host, "next")
    for each in (by_key, by_palette, by_command):
        assert (rings(host, each), each.screen.title) == (0, "")
    by_command.type("\a")
    by_command.until(lambda: by_command.screen.title == "Your turn: Mira - tracker")


def test_line_mode_rings_and_sets_no_title(host):
    ana = host.terminal(*host.ssh("ana", "-T"))
    ana.sees("Seated as ana")
    gm(host, "next")
    ana.until(lambda: b"\a" in ana.raw)
    assert (rings(host, ana), b"\x1b" in ana.raw) == (1, False)


def test_a_player_reviews_their_own_log_and_is_called_back(host):
    gm(host, "say first words\nadd Troll vit=9 at=Yard\nsay last words")
    ana = seated(host, "ana")
    ana.type("\x12")
    ana.sees("Review")
    assert not re.search("stats|branch", ana.text)
    ana.type("sbV/first\n")
    ana.until(lambda: '1 entry: "first"' in ana.text and "Troll" not in ana.text)
    gm(host, "next")
    ana.sees("YOUR TURN: MIRA · q goes back")
    ana.type("q")
    ana.sees("n ends it")
    ana.until(lambda: "Troll" in ana.text and "→ step" not in ana.text)
    assert not re.search(b"Lurker|cursed|Statistics", ana.raw)


def test_a_remote_gm_reviews_the_whole_log(host):
    boss = seated(host, "boss")
    boss.type("\x12")
    boss.sees("Review")
    boss.type("g2\n")
    boss.until(lambda: "entry 2 of" in boss.text and "@ Mira" not in boss.text)
    boss.type("/idol\n")
    boss.sees("the idol is cursed")
