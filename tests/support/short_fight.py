"""A short saved fight that has a seat, a secret, a note, a reroll, an undo and a break in play."""

from contextlib import contextmanager
from unittest.mock import patch

from tests.support.gm import GM
from tracker.store import writer


@contextmanager
def short_fight(path):
    """Yields the save's path while its tracker still has it open. Entries are a minute apart, but for the break."""
    times = (f"2030-01-01T10:{minute:02}:00Z" for minute in (*range(13), *range(40, 60)))
    with patch.object(writer, "_now", lambda: next(times)):
        gm = GM(path)
        gm("""
            add Ana pc vit=8 init=9; add Orc vit=4 init=5; add Spy vit=2 secret; seat ana Ana; start
            check Ana +1 v2 faces=1,0; reroll misses faces=2; check Ana v1 faces=1; undo
            next; wound Orc 2; note the well is poisoned; attack Orc Ana faces=0; remove Spy; next
        """)
        with gm.table.journal:
            yield path
