"""How the exports open: the title, the subtitle and the outcome."""

import pytest

from tests.support.gm import GM
from tracker.export.html.page import as_html
from tracker.export.prose import as_markdown, as_text
from tracker.games import GAMES
from tracker.review.replay import Replay

WON = "game plain; add Mira pc hp=20 init=5; add Orc hp=5 init=3; seat ana Mira; start; next; next; defeat Orc; end"


def exported(tmp_path, script, write, seat=None):
    gm = GM(tmp_path / "a.jsonl")
    with gm.table.journal:
        gm(script)
    replay = Replay.open(tmp_path / "a.jsonl", GAMES, seat)
    with replay.save:
        return write(replay, replay.entries)


def test_next_after_the_end_advises_fight():
    gm = GM()
    gm(WON)
    assert "Use fight" in gm.refused("next", "impossible")


@pytest.mark.parametrize("seat", [None, "ana"])
@pytest.mark.parametrize("write", [as_markdown, as_html])
def test_a_fight_that_was_started_again_is_told_in_parts(tmp_path, write, seat):
    text = exported(tmp_path, f"{WON}; add Troll hp=30 init=2; start; damage Mira 4; end", write, seat)
    assert "Part 1: The party won in 2 rounds. Part 2: The fight ended after 1 round, with neither side" in text
    assert "Round 1 (part 2)" in text


def test_a_start_that_was_undone_begins_no_part(tmp_path):
    assert "**The party won in 2 rounds." in exported(tmp_path, f"{WON}; start; undo", as_markdown)


@pytest.mark.parametrize(
    ("write", "opening"), [(as_markdown, "# A fight\n"), (as_text, "A fight\n"), (as_html, "<title>A fight</title>")]
)
def test_the_game_for_any_other_is_not_named(tmp_path, write, opening):
    text = exported(tmp_path, WON, write)
    assert opening in text
    assert "Any other game ·" not in text
    assert " · Ended in round 2" in text


@pytest.mark.parametrize(
    ("write", "words"),
    [
        (as_text, "== Round 1 (part 2) =="),
        (as_text, "\nPart 2\nR1 "),
        (as_markdown, "\nPart 2\nR1 "),
        (as_html, ">Part 2<"),
    ],
)
def test_headings_and_charts_say_where_the_rounds_begin_again(tmp_path, write, words):
    assert words in exported(tmp_path, f"{WON}; add Troll hp=30 init=2; start; damage Mira 4; end", write)
