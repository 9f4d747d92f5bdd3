"""Plays the example by key presses and keeps the screen as screenshot.svg: python docs/make_screenshot.py"""

import asyncio
import re
import tempfile
from pathlib import Path

from tracker import paths
from tracker.games import GAMES
from tracker.table.lobby import Lobby
from tracker.ui.app import TrackerApp
from tracker.ui.theme import Themes

KEYS = (
    "mbridge\nfsword brig1 +2 faces=2,1,0\ndfaces=1\n\nnfbow brig2 +1 faces=1,0\ndfaces=0\n\n"
    "nmbridge\nfhalberd mira +1 faces=1,1\nd+1 faces=0,1\n\nnfward faces=1\nmlanding run"
)


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        lobby = Lobby(GAMES, Path(folder), paths.shipped("saves"), seed=1)
        table = lobby.play(paths.shipped("saves") / "heron-bridge.fight")
        app = TrackerApp(lobby, Themes(), table)
        async with app.run_test(size=(120, 36)) as pilot:
            await pilot.press(*("enter" if key == "\n" else key for key in KEYS))
            picture = app.export_screenshot()
        app.leave_table()
    # Without its web font the picture makes no requests.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace")
    picture = picture.replace("<svg ", '<svg xml:space="preserve" ', 1)
    Path(__file__).with_name("screenshot.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
