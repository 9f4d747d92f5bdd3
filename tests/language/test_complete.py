import pytest

from tracker.games import GAMES
from tracker.language.complete import complete


@pytest.mark.parametrize(
    ("line", "start", "candidates"),
    [
        ("wo", 0, ["wound"]),
        ("wound ve", 6, ["Velka", "Vera"]),
        ("wound velka,gob11", 12, ['"Goblin 11"']),
        ("move vel o", 9, ['"Old Gate"']),
        ("move vel yard r", 14, ["run"]),
        ("check vel ar", 10, ["archery"]),
        ("use vel ", 8, ["bow"]),
        ("use vel bow skill=", 18, ["archery"]),
        ("clear vel ", 10, ["Blessed"]),
        ("zone yard con", 10, ["confining"]),
        ("rule dice t", 10, ["table"]),
        ("note ve", 5, []),
    ],
)
def test_completion(cast, line, start, candidates):
    found = complete(line, cast.fight, GAMES)
    assert (found.start, found.candidates[: len(candidates) or None]) == (start, candidates)
