"""What the recap holds, read as text."""

import re

import pytest

from tests.support.cli import run
from tests.support.examples import EXAMPLES, FINISHED, begin, play
from tests.support.recaps import WIDE_GRID, ZONES, recap, saved

ROOMS = "game plain; grid 12x3; wall D1:D3 E1:E3; add Vex pc hp=20 move=6 init=9 at=B2; seat ana Vex; rule fog party"


def body(save, seat=None):
    """Leaves out the style, the script and the mean lengths of turns, which depend on the clock."""
    return re.sub(r"<td [^>]*>\d+:\d\d</td>", "", recap(save, seat).partition("</head>")[2])


def test_each_fight_opens_with_its_outcome_its_harm_and_its_turning_points(tmp_path):
    page = body(saved(tmp_path / "a.jsonl", f"{WIDE_GRID}; fight The yard; {ZONES}"))
    _, first, second = page.partition("</main>")[0].split('<section class="fight"')
    wanted = ["The party won in 2 rounds.", "Damage dealt and taken", "First blood: Vex deals 4 damage", "Replay"]
    assert sorted(wanted, key=first.index) == wanted
    assert "unfinished" in second
    assert "Archer walks" not in second


@pytest.mark.parametrize("before", [f"{WIDE_GRID}; fight from=", "game plain; import "], ids=["fight", "import"])
def test_a_prepared_fight_s_set_up_is_folded_away(tmp_path, before):
    prepared = tmp_path / "crypt.fight"
    prepared.write_text("game plain\ngrid 9x9\nadd Ghoul hp=9 init=5 at=C3\nstart\nwound Ghoul 2\n")
    page = body(saved(tmp_path / "a.jsonl", f'{before}"{prepared}"'))
    turn = page.rpartition("<article")[2].partition('<div class="still">')[0]
    folded, _, shown = turn.partition("<details>")[2].partition("</details>")
    assert ("The grid is 9x9" in folded, "The grid is 9x9" in shown) == (True, False)
    assert shown.index("Round 1") < shown.index("Ghoul&#x27;s turn") < shown.index("7/9")


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_every_link_and_shape_of_a_random_fight_is_on_the_page(tmp_path, example):
    gm = begin(example, tmp_path / "a.jsonl")
    with gm.table.journal:
        gm("seat watcher; rule fog party")
        list(play(gm, seed=3, amount=60))
        seats = [seat.name for seat in gm.fight.seats.values()]
    for seat in (None, *seats[:1]):
        page = body(tmp_path / "a.jsonl", seat)
        ids = re.findall(r' id="([\w-]+)"', page)
        layers = {f"p{n}" for each in re.findall(r'data-layers="([\d ]+)"', page) for n in each.split()}
        assert len(ids) == len(set(ids))
        assert layers | set(re.findall(r'href="#([\w-]+)"', page)) <= set(ids)


def test_the_finished_example_has_a_replay_with_its_moves():
    page = body(FINISHED)
    assert page.count("<article") > 10
    assert 'class="route"' in page


def test_a_fight_that_has_not_started_shows_its_set_up_unfolded(tmp_path):
    page = body(saved(tmp_path / "a.jsonl", "add Orc vit=2"))
    assert "has not started" in page
    assert "<details" not in page


def test_a_seat_s_page_is_the_same_whatever_lies_in_the_dark(tmp_path):
    scripts = (
        f"{ROOMS}; add Lich hp=90 init=1 at=H1; start; move Vex C2; move Lich J3",
        f"{ROOMS}; paint difficult G1:K2; add Imp hp=3 init=1 at=L3; start; move Vex C2; move Imp K1",
    )
    one, other = (saved(tmp_path / f"{at}.jsonl", script) for at, script in enumerate(scripts))
    assert body(one, "ana") == body(other, "ana")
    assert ['class="darkness"' in page for page in (body(one, "ana"), body(one))] == [True, False]
    assert [page.count('class="path"') for page in (body(one, "ana"), body(one))] == [1, 2]


@pytest.mark.parametrize("grid", ["grid 100x100", "grid 100x100 hex"])
def test_the_ground_is_drawn_once_for_each_change(tmp_path, grid):
    start = f"game plain; {grid}; paint wall C3:Z4; add Vex pc hp=9 at=A1; add Orc hp=9 at=A9; start"
    short = body(saved(tmp_path / "a.jsonl", start))
    long = body(saved(tmp_path / "b.jsonl", ";".join([start, *["next"] * 40, "paint wall C50", "next"])))
    assert (short.count("ground-wall"), long.count("ground-wall")) == (1, 2)
    assert len(long) - len(short) < 40 * 1500


def test_an_attack_is_drawn_from_where_it_was_made(tmp_path):
    start = (
        "game plain; grid 9x9; add Vex pc hp=9 init=9 at=A1; add Orc hp=9 init=1 at=B1; start; attack Vex Orc hit=+30"
    )
    stays, leaves = (
        re.findall(r'<polyline [^>]*class="attack"', body(saved(tmp_path / f"{len(script)}.jsonl", script)))
        for script in (start, f"{start}; move Vex A5")
    )
    assert len(stays) == 1
    assert stays == leaves


def test_a_story_has_the_two_sides_beside_the_turn(tmp_path):
    script = "game plain; add Vex pc hp=9; add Orc hp=9; place Orc the stairs; apart Vex Orc 1m; start"
    page = body(saved(tmp_path / "a.jsonl", f"{script}; attack Vex Orc hit=+30"))
    assert all(each in page for each in ("The two sides", ">the stairs</text>", 'class="attack"', "Vex to Orc: 1"))


def test_what_was_undone_is_struck_out_and_not_drawn(tmp_path):
    page = body(saved(tmp_path / "a.jsonl", f"{ROOMS}; start; move Vex C2; undo"))
    assert "<del>" in page
    assert 'class="path"' not in page


def test_a_move_that_has_no_path_is_drawn_as_a_straight_line(tmp_path):
    script = "game plain; grid 9x9; add Orc hp=9 init=1 at=A1; start; place Orc H8"
    assert body(saved(tmp_path / "a.jsonl", script)).count('class="path direct"') == 1


def test_one_fight_of_the_evening_can_be_exported_alone(tmp_path, capsys):
    save = saved(tmp_path / "a.jsonl", f"{WIDE_GRID}; fight The yard; {ZONES}")
    _, page, _ = run(capsys, "export", save, "--format", "html", "--fight", 2)
    assert "<h1>The yard</h1>" in page
    assert "Archer walks" not in page
