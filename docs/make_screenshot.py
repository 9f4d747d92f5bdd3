"""Plays the example by key presses, and keeps two pictures of the screen: python docs/make_screenshot.py"""

import asyncio
import re
import tempfile
from pathlib import Path

from textual.pilot import Pilot

from tracker import paths
from tracker.games import GAMES
from tracker.table.lobby import Lobby
from tracker.ui.app import TrackerApp
from tracker.ui.theme import Themes

TO_A_PROPOSAL = "mbridge\nfsword brig1 +2 faces=2,1,0\ndfaces=1\n\nnfbow brig2 +1 faces=1,0\ndfaces=0\n\nn!"
TO_A_FORECAST = ":forecast runs=400 seed=1 vary=Brigand=1..7\n"


async def picture_after(keys: str, name: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        lobby = Lobby(GAMES, Path(folder), paths.shipped("saves"), seed=1)
        app = TrackerApp(lobby, Themes(), lobby.play(paths.shipped("saves") / "heron-bridge.fight"))
        async with app.run_test(size=(120, 36)) as pilot:
            await pilot.press(*("enter" if key == "\n" else key for key in keys))
            await _until_still(pilot)
            picture = app.export_screenshot()
        app.leave_table()
    # Without its web font the picture makes no requests.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace")
    picture = picture.replace("<svg ", '<svg xml:space="preserve" ', 1)
    Path(__file__).with_name(name).write_text(picture, encoding="utf-8")


async def _until_still(pilot: Pilot[None]) -> None:
    """A forecast goes on changing until its runs are all in."""
    last = ""
    while (picture := pilot.app.export_screenshot()) != last:
        last = picture
        await pilot.pause(3)


if __name__ == "__main__":
    asyncio.run(picture_after(TO_A_PROPOSAL, "screenshot.svg"))
    asyncio.run(picture_after(TO_A_FORECAST, "forecast.svg"))
