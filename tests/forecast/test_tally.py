import pytest

from tests.support.forecasts import SKIRMISH
from tracker.forecast.batches import Schedule
from tracker.forecast.playout import Outcome
from tracker.forecast.result import bands_of_rounds, wilson_interval
from tracker.forecast.version import Version
from tracker.games import GAMES


@pytest.fixture
def version(gm):
    gm(SKIRMISH)
    return Version(gm.fight, GAMES, seed=1)


@pytest.mark.parametrize(
    ("wins", "runs", "interval"),
    [
        (50, 100, (0.4038, 0.5962)),
        (0, 20, (0, 0.1611)),
        (20, 20, (0.8389, 1)),
        (1, 29, (0.0061, 0.1718)),
        (0, 0, (0, 1)),
    ],
)
def test_the_interval_is_wilsons(wins, runs, interval):
    assert wilson_interval(wins, runs) == pytest.approx(interval, abs=1e-4)


def test_runs_are_added_up(version):
    ana, first, second = version.fight.order
    wins = [Outcome("win", 2, (first, second), 10)] * 2
    version.tally.add(range(4), [*wins, Outcome("loss", 6, (ana, first), 20), Outcome("stalemate", 50, (), 100)])
    found = version.forecast()
    assert (found.runs, found.win, found.loss, found.stalemate) == (4, 0.5, 0.25, 0.25)
    assert (found.rounds, found.commands, found.runs_by_rounds) == (15, 140, {"2": 2, "6": 1, "50": 1})
    assert (found.down, found.party) == ({"Ana": 0.25, "Goblin 1": 0.75, "Goblin 2": 0.5}, ["Ana"])


def test_a_run_that_comes_early_waits_for_those_before_it(version):
    version.tally.add(range(1, 2), [Outcome("win", 1, (), 1)])
    assert version.forecast().runs == 0
    version.tally.add(range(1), [Outcome("loss", 9, (), 1)])
    assert version.forecast().runs == 2


@pytest.mark.parametrize(
    ("lengths", "bands"),
    [
        ([3], [("3", 1)]),
        ([2, 4], [("2", 0.5), ("3", 0), ("4", 0.5)]),
        ([1, 2, 3, 7], [("1–2", 0.5), ("3–4", 0.25), ("5–6", 0), ("7", 0.25)]),
        ([2] * 50 + [3] * 49 + [50], [("2", 0.5), ("3+", 0.5)]),
    ],
)
def test_rounds_are_grouped_in_bands(version, lengths, bands):
    version.tally.add(range(len(lengths)), [Outcome("win", rounds, (), 1) for rounds in lengths])
    assert bands_of_rounds(version.forecast(), 4) == bands


def test_every_lacking_run_is_given_out_once_and_the_fights_keep_level():
    schedule = Schedule([0, 90, 0], runs=100, jobs=2)
    batches = list(iter(lambda: schedule.take(7), None))
    given = [
        [number for each in batches if each.version_index == fight for number in each.run_numbers] for fight in range(3)
    ]
    assert given == [[*range(100)], [*range(90, 100)], [*range(100)]]
    assert [each.version_index for each in batches[:4]] == [0, 2, 0, 2]
    assert len(batches[-1].run_numbers) == 1
