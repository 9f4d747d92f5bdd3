import pytest

FORMS = [
    ("4d6dl1", "1,3,4,5", 12), ("4d6d1", "1,3,4,5", 12), ("4d6dh1", "1,3,4,5", 8), ("4d6pl1", "1,3,4,5", 12),
    ("4d6k3", "1,3,4,5", 12), ("2d20kh", "4,15", 15), ("2d20KL1", "4,15", 4), ("3d6sd", "1,2,3", 6),
    ("2d6ro<2", "2,5,1", 6), ("2d6r1", "1,5,1,3", 8), ("2d6rr1", "1,5,3", 8), ("2d6r", "1,5,3", 8),
    ("1d8r1r2", "2,1,7", 7), ("2d6r<=2", "2,5,4", 9), ("4d6r1dl1", "1,2,3,4,6", 13),
    ("1d6x", "6,6,2", 14), ("1d6xo", "6,6", 12), ("1d6e6", "6,1", 7), ("1d6!>5", "5,6,1", 12), ("1d6!p", "6,6,2", 12),
    ("2d6!!kh1", "6,5,2", 8), ("1d6ra6", "6,6", 12), ("2d6mi2", "1,4", 6), ("2d6min3", "1,4", 7), ("2d6max4", "6,1", 5),
    ("3d10cs>=8", "8,9,2", 2), ("3d10cs>8", "8,9,2", 1), ("3d6>4", "4,5,3", 2), ("3d6>=5", "4,5,3", 1),
    ("3d6=6", "6,6,3", 2), ("3d6<2", "1,2,3", 2), ("3d10>7f1", "7,8,1", 1), ("3d6cs", "6,1,6", 2),
    ("1d20cs>19cf1+5", "7", 12),
    ("4dF", "+,-,0,1", 1), ("4df+2", "-1,-1,0,0", 0), ("d66", "4,2", 42), ("d66", "42", 42), ("2d66", "1,2,3,4", 46),
    ("d100", "00", 100), ("d%", "7", 7), ("(1d8+3)*2", "4", 14), ("2d6/2", "3,4", 3), ("floor(1d6/2)", "5", 2),
    ("1d6×2", "3", 6), ("-1d6/2", "3", -1), ("1d4 + -1", "3", 2), ("1d4 - -1", "3", 4), ("1d20−1", "10", 9),
    ("2+3*1d4", "2", 8), ("10-(1d4+1)", "2", 7), ("2d6[fire]+1d4[cold]", "1,2,3", 6), ("1d6 [slashing damage]", "2", 2),
    ("1d20+5 adv", "4,15", 20), ("1d20 dis", "4,15", 4), ("d20adv", "4,15", 15), ("1d20 adv dis", "4", 4),
    ("/r 1d20+1", "4", 5), ("[[1d20+1]]", "4", 5), ("1d20 # to hit", "4", 4), ("1d20+5 Stealth", "4", 9),
]  # fmt: skip


@pytest.mark.parametrize(("dice", "faces", "total"), FORMS)
def test_dice_as_people_type_them(gm, dice, faces, total):
    assert gm(f"roll {dice} faces={faces}")["total"] == total


@pytest.mark.parametrize("line", ["2d6+1", "/r 2d6+1", "/roll 2d6+1", "!r 2d6+1"])
def test_dice_alone_are_a_roll(gm, line):
    assert gm(f"{line} faces=2,3")["total"] == 6


@pytest.mark.parametrize(
    ("dice", "reading"),
    [("1d6ro<2", "2 or less"), ("1d6cs>4", "5 or more"), ("1d6r1", "until it stops"), ("d66", "tens and units")],
)
def test_the_log_says_how_a_disputed_form_was_read(gm, dice, reading):
    assert reading in gm.text(f"roll {dice}")


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ("1d6/0", "divides by zero"),
        ("1d6/(2-2)", "divides by zero"),
        ("6/(1d2-1) faces=1", "divides by zero"),
        ("1d6r<6", "never end"),
        ("1d2r1r2", "never end"),
        ("1d6!>1", "for ever"),
        ("(" * 11 + "1" + ")" * 11, "limit is 10 brackets"),
        ("1d6+@dex", "no roller"),
        ("2d6dl2", "leave one"),
        ("2d20kh1 adv", "already keep"),
        ("1000000*1000000*1000000", "limit for a total"),
        ("(1d6", "not dice notation"),
        ("1d8 slashing + 2d6 fire", "only be a label"),
        ("1d20+dex", "write @dex"),
        ("2d6 3", "not dice notation"),
        ("1d20+5 total=30", "6 to 25"),
        ("1d20 total=3,4", "more results than rolls"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(gm, dice, cause):
    assert cause in gm.refused(f"roll {dice}", "invalid")


def test_a_very_long_sum_is_no_trouble(gm):
    assert gm("roll " + "+".join(["1"] * 2000))["total"] == 2000


def test_a_roll_is_logged_under_the_character_and_uses_their_scores(gm):
    gm("game plain; add Ana pc scores=Dex:3; add Orc scores=dex:1; seat ana Ana")
    assert gm.text("@ana roll 1d20+@dex Stealth faces=4").startswith(
        "Ana rolls 1d20+@dex for Stealth: [4] (entered) = 7"
    )
    assert gm("roll 1d20+@dex by=Orc total=9")["total"] == 9
    gm.refused("@ana roll 1d20+@dex by=Orc", "forbidden")
