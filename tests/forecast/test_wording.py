import pytest

from tests.support.forecasts import SKIRMISH
from tracker.forecast.wording import percentages


@pytest.mark.parametrize(
    ("shares", "figures"),
    [
        ([0.975, 0, 0.025], ["98%", "0%", "2%"]),
        ([0.495, 0.495, 0.01], ["50%", "49%", "1%"]),
        ([0.995, 0.005], [">99%", "<1%"]),
        ([0.145, 0.855], ["15%", "85%"]),
        ([0, 1], ["0%", "100%"]),
    ],
)
def test_shares_add_up(shares, figures):
    assert percentages(shares) == figures


def test_grave_warnings_come_before_the_milder_ones(gm):
    data = gm(f"{SKIRMISH}; add Ghost; action Ana shout; forecast runs=1")
    assert data["warnings"] == ["No health on the sheet, so they never go out: Ghost"]
    assert [line for line in gm.reply.text.splitlines() if line.startswith("!")] == [
        f"! {data['warnings'][0]}",
        "! No attack that can harm an enemy: Ghost",
        "! Not used: shout (Ana)",
    ]


def test_a_number_that_leaves_nothing_to_play_has_no_figures(gm):
    text = gm.text(f"{SKIRMISH}; wound gob* 5; forecast runs=1 vary=Goblin=0..1")
    over, _heading, none, one, _sample = text.splitlines()
    assert ("already out" in over, none.split(), "%" in one) == (True, ["0", "already", "over"], True)
