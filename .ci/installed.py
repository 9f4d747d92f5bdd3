"""Run by an interpreter that has the tracker installed, away from the checkout: plays each example in each theme."""

import asyncio
import tempfile
from pathlib import Path

from tracker import paths
from tracker.export import FORMATS
from tracker.games import GAMES
from tracker.review.replay import Replay
from tracker.table.lobby import Lobby
from tracker.ui.app import TrackerApp
from tracker.ui.theme import Themes

CHECKOUT = Path(__file__).resolve().parent.parent


async def play(lobby: Lobby, example: Path) -> set[str]:
    """Returns the themes that it was drawn in."""
    table, worn = lobby.play(example), set()
    app, entries = TrackerApp(lobby, Themes(), table), len(table.journal)
    async with app.run_test(size=(120, 36)) as pilot:
        await pilot.press("n")
        while app.look.name not in worn:
            worn.add(app.look.name)
            assert "Initiative" in app.export_screenshot()
            await pilot.press("ctrl+t")
    assert len(table.journal) == entries + 1
    app.leave_table()
    return worn


assert paths.PACKAGE.parent != CHECKOUT
with tempfile.TemporaryDirectory() as home:
    lobby = Lobby(GAMES, Path(home), paths.shipped("saves"))
    themes = {file.stem for file in CHECKOUT.glob("themes/*.toml")}
    for file in CHECKOUT.glob("saves/*.fight"):
        assert asyncio.run(play(lobby, lobby.shipped / file.name)) == themes
    replay = Replay.open(lobby.finished_examples()[0].path, GAMES)
    assert all(export(replay, replay.entries) for export in FORMATS.values())
print(f"The installed tracker plays every example in {len(themes)} themes")
