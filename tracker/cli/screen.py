"""The commands that open the screen."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from tracker import paths
from tracker.cli.opening import lobby_at_home, opened_replay
from tracker.core.commands.side_effects import SetHosting
from tracker.games import GAMES

if TYPE_CHECKING:
    from tracker.review.replay import Replay
    from tracker.table.lobby import Lobby
    from tracker.table.table import Table


def _screen(
    args: argparse.Namespace, opening: Callable[[Lobby], Table | Replay | None], host: SetHosting | None = None
) -> int:
    """Only the screen heeds the config file, so that a script means the same on every machine."""
    from tracker.config import read_config
    from tracker.ui.app import TrackerApp
    from tracker.ui.keys import BY_KEY
    from tracker.ui.theme import Themes

    config = read_config(paths.config() / "config.toml", GAMES, BY_KEY)
    lobby = replace(lobby_at_home(args.seed), games=config.rekeyed(GAMES) if config.keys else GAMES, rules=config.rules)
    themes = Themes(paths.config(), ascii=args.ascii or config.ascii)
    themes.faults[:0] = config.faults
    app = TrackerApp(lobby, themes, opening(lobby), host)
    try:
        app.run()
    finally:
        app.leave_table()
    return app.return_code or 0


def play(args: argparse.Namespace) -> int:
    host = SetHosting(args.listen, args.port) if args.host or args.listen or args.port is not None else None
    return _screen(args, lambda lobby: lobby.play(args.file, args.save, args.game) if args.file else None, host)


def review(args: argparse.Namespace) -> int:
    with opened_replay(args) as replay:
        return _screen(args, lambda lobby: replay)
