"""Opening a save with the whole of its log. It is apart from `opening` so that a job need not import asyncio."""

from pathlib import Path

from tracker.core.game import Games
from tracker.review.chapters import chapter_numbered
from tracker.review.replay import Replay, closed_on_error
from tracker.store.checked_journal import Progress


def open_whole(
    path: Path, games: Games, seat: str | None, fight: int | None, progress: Progress | None = None
) -> Replay:
    """Raises FileError if the save cannot be read, or has no such seat or fight."""
    replay = Replay.open(path, games, seat, progress)
    if fight is not None:
        with closed_on_error(replay.save):
            replay.only_fight = chapter_numbered(replay, fight).number
    return replay
