"""Where a zone with no links is put."""

import pytest

from tracker.core.zones.layout import free_spot


@pytest.mark.parametrize(
    ("taken", "spot"),
    [
        (set(), (0, 0)),
        ({(0, 0), (1, 0)}, (2, 0)),
        ({(0, 0), (1, 0), (2, 0)}, (0, 1)),
        ({(0, 0), (1, 0), (2, 0), (0, 1), (2, 1)}, (1, 1)),
        ({(at, at) for at in range(500)}, (1, 0)),
    ],
)
def test_a_zone_fills_the_first_gap_or_keeps_the_drawing_square(taken, spot):
    assert free_spot(taken) == spot
