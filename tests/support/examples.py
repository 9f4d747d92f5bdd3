"""The example fights, begun and then played at random."""

from random import Random

from tests.support.gm import GM
from tests.support.random_play import random_line
from tracker import paths
from tracker.store.scripts import script_lines

EXAMPLES = sorted(paths.shipped("saves").glob("*.fight"))
FINISHED = paths.shipped("saves") / "heron-bridge-finished.jsonl"


def begin(example, save=None, seed=1):
    gm = GM(save, seed)
    for _, line in script_lines(example):
        assert gm.table.run(line).ok, line
    return gm


def play(gm, seed, amount=250):
    """Yields each line's reply, with the fight as it was before."""
    random = Random(seed)
    for _ in range(amount):
        before, line = gm.fight, random_line(random, gm.table)
        gm.table.preview(line)
        assert gm.fight is before
        reply = gm.table.run(line)
        assert reply.text
        assert reply.entry or gm.fight is before
        yield before, line, reply
