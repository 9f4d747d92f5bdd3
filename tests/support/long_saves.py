"""Short saves that a review opens as it does long ones."""

import asyncio

from tracker.review import opening

TURNS = "; ".join(["next"] * 20)
EVENING = f"""
game plain; add Vex pc hp=20 init=20; add Orc hp=9 init=10; add Spy hp=3 init=1 secret; seat ana Vex; seat boss gm
start; undo; title The ford; start; note cursed; {TURNS}; say halfway; {TURNS}; end
fight Mistake; undo; fight The crypt; add Ghoul hp=9 init=5; start; {TURNS}; wound Ghoul 2; undo; wound Ghoul 1
"""


def treat_as_long(monkeypatch):
    monkeypatch.setattr(opening, "LONG_SAVE", 0)
    monkeypatch.setattr(opening, "WINDOW", 16)


def hold_reading(monkeypatch, replay_class):
    """Keeps the whole log from being read until the event that this returns is set."""
    release, read_whole = asyncio.Event(), replay_class.read_whole

    async def held(self):
        await release.wait()
        return await read_whole(self)

    monkeypatch.setattr(replay_class, "read_whole", held)
    return release
