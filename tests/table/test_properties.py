"""What holds in any fight of any game, tried on seeded random ones that begin from the examples."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.examples import EXAMPLES, begin, play
from tests.support.random_play import random_line
from tracker import paths
from tracker.games import GAMES
from tracker.language.complete import complete
from tracker.store import writer
from tracker.store.journal import Journal


@pytest.mark.parametrize("seed", range(12))
def test_dice_are_conserved(seed):
    gm = begin(paths.shipped("saves") / "heron-bridge.fight", seed=seed)
    for _, line, _ in play(gm, seed):
        if gm.fight.setup.game != "narateer":
            # Everyone was removed, and then the game was changed.
            continue
        castings = (effect for effect in gm.fight.effects.values() if effect.holder and not effect.is_held)
        held = {(effect.holder, effect.id) for effect in castings}
        assert {(key, hold.effect) for key, sheet in gm.fight.sheets.items() for hold in sheet.body.holds} == held, line
        for sheet in gm.fight.sheets.values():
            assert sheet.body.size == min(sheet.vit, 10), line


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_undo_and_redo_restore_the_state(example, seed):
    gm = begin(example, seed=seed)
    changes = 0
    for before, line, reply in play(gm, seed, 180):
        if reply.entry and not line.startswith(("undo", "redo")):
            changes, after = changes + 1, gm.fight
            gm("undo")
            assert gm.fight == before, line
            gm("redo")
            assert gm.fight == after, line
    assert changes > 30


@pytest.mark.parametrize("seed", range(2, 4))
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_a_save_loads_back_equal_at_every_entry(example, seed, tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "BETWEEN_WHOLES", 4000)
    gm = begin(example, tmp_path / "fight.jsonl", seed)
    states = {reply.entry: gm.fight for _, _, reply in play(gm, seed) if reply.entry}
    gm.table.journal.close()
    with Journal.read(tmp_path / "fight.jsonl", GAMES) as journal:
        assert sum(entry.whole for entry in journal.backwards()) > 2
        for n, fight in states.items():
            assert journal.fight_at(n) == fight


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
@settings(max_examples=60)
@given(data=st.data())
def test_any_line_gives_a_result_or_a_refusal(example, data):
    gm = begin(example)
    random = data.draw(st.randoms(use_true_random=True))
    for _ in range(4):
        line = random_line(random, gm.table)
        at = random.randint(0, len(line))
        noise = data.draw(st.text(max_size=6) | st.text('"=,*.+-: 09vxd[', max_size=4))
        line = line[:at] + noise + line[at + random.randint(0, 6) :]
        before = gm.fight
        assert 0 <= complete(line[:at], gm.fight, GAMES).start <= at
        reply = gm.table.run(line)
        assert reply.text
        assert reply.ok or (gm.fight is before and "\n" not in reply.text)
