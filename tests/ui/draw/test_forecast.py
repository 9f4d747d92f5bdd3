import pytest

from tests.support.forecasts import SKIRMISH
from tracker.core.commands.forecasts import Variation
from tracker.core.structs import replace
from tracker.core.words import plain
from tracker.forecast.forecaster import Forecaster
from tracker.forecast.result import wilson_interval
from tracker.forecast.runner import Runner
from tracker.games import GAMES
from tracker.ui.ascii import ASCII
from tracker.ui.draw.forecast.charts import endings_bar, interval_mark, numbers_chart
from tracker.ui.draw.forecast.page import chance_rows, printed_rows
from tracker.ui.draw.text import width


@pytest.fixture
def forecaster(gm):
    gm(f'{SKIRMISH}; add "[bold]A page with a very long name" ally hp=1')
    return Forecaster(gm.fight, GAMES, 10, 1, Variation("Goblin", range(2, 4)))


def test_it_fits_any_width_before_and_after_the_runs_and_has_an_ascii_form(forecaster):
    before = forecaster.forecast()
    Runner(forecaster, jobs=1).finish()
    for forecast in (before, forecaster.forecast()):
        for columns in (40, 46, 71, 72, 76, 116):
            rows = printed_rows(forecast, columns)
            assert max(map(width, rows)) <= columns
            assert all(plain(row).translate(ASCII).isascii() for row in rows)
            assert any("[bold]A page" in plain(row) for row in rows) or not forecast.runs


@pytest.mark.parametrize("wins", [0, 1, 500, 999, 1000])
def test_the_chance_fits_at_both_ends(forecaster, wins):
    shares = {"win": wins / 1000, "loss": 1 - wins / 1000, "interval": wilson_interval(wins, 1000)}
    forecast = replace(forecaster.forecast(), runs=1000, **shares)
    rows = chance_rows(forecast, 72, has_numerals=True)
    assert (len(rows), max(map(width, rows))) == (3, 72)
    assert "% to " in plain(rows[2])


def test_endings_differ_without_colour_and_the_interval_lies_beneath_them(forecaster):
    forecast = replace(forecaster.forecast(), runs=10, win=0.5, stalemate=0.2, loss=0.3, interval=(0.3, 0.7))
    assert plain(endings_bar(forecast, 10)) == "█████▒▒━━━"
    assert plain(interval_mark(forecast, 10)[0]) == "   └───┘"


@pytest.mark.parametrize("wins", [0, 60, 100, 140, 200])
@pytest.mark.parametrize("length", [36, 46, 58])
def test_the_interval_always_has_its_label(forecaster, wins, length):
    rows = interval_mark(replace(forecaster.forecast(), interval=wilson_interval(wins, 200)), length)
    assert "95% interval: " in plain(rows[-1])
    assert max(map(width, rows)) <= length


def test_the_chart_of_numbers_has_a_legend_and_no_bar_for_no_wins(forecaster):
    forecast = forecaster.forecast()
    lost = replace(forecast.varied[0], runs=10, loss=1, interval=wilson_interval(0, 10))
    row, legend = map(plain, numbers_chart(replace(forecast, varied=[lost]), 76))
    assert set(row).isdisjoint("█▒")
    assert legend.strip() == "▒ 95% interval"
