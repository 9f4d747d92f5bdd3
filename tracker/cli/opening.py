"""Opening what the command line names."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tracker import paths
from tracker.cli.output import warn
from tracker.games import GAMES

if TYPE_CHECKING:
    from tracker.review.replay import Replay
    from tracker.table.lobby import Lobby


def lobby_at_home(seed: int | None = None) -> Lobby:
    from tracker.table.lobby import Lobby

    return Lobby(GAMES, paths.home(), paths.shipped("saves"), seed)


@contextmanager
def opened_replay(args: argparse.Namespace) -> Iterator[Replay]:
    """Opens the save for looking back. If it is damaged, that is reported and the part before the damage is used."""
    from tracker.review.chapters import chapter_numbered
    from tracker.review.replay import Replay

    replay = Replay.open(args.save, GAMES, args.seat)
    with replay.save:
        if replay.fault:
            warn(replay.fault)
        if args.fight is not None:
            replay.only_fight = chapter_numbered(replay, args.fight).number
        yield replay
