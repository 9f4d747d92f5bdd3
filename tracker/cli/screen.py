"""The commands that open the screen."""

from __future__ import annotations

import argparse
import gc
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tracker import paths
from tracker.cli.opening import lobby_at_home, opened_replay
from tracker.cli.output import warn
from tracker.core.commands.side_effects import SetHosting
from tracker.core.structs import replace
from tracker.games import GAMES
from tracker.store.format import VERSION
from tracker.store.journal import Journal
from tracker.store.library import is_save
from tracker.ui.textual_import import import_textual

if TYPE_CHECKING:
    from tracker.review.opening import OpenedReview
    from tracker.table.lobby import Lobby
    from tracker.table.table import Table

THREAD_SWITCH_SECONDS = 0.0005
"""Python's usual 5 ms makes keys slow while a review's thread is reading a long save."""


def _has_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _refuse_without_terminal() -> int:
    print(
        "The screen needs a terminal for both its input and its output. Without one, use tracker run, show or serve",
        file=sys.stderr,
    )
    return 1


def _check_playable(args: argparse.Namespace) -> None:
    """Raises FileError as opening the file would. It works in a scratch folder, so that it leaves no save behind."""
    import shutil
    import tempfile

    if is_save(args.file):
        with Journal.read(args.file, GAMES) as journal:
            if journal.version != VERSION:
                return  # Opening it to play would upgrade it.
    real = lobby_at_home(args.seed)
    with tempfile.TemporaryDirectory() as folder:
        lobby = replace(real, home=Path(folder))
        # A script may add combatants from the bestiary.
        with suppress(OSError):
            shutil.copyfile(real.bestiary_file, lobby.bestiary_file)
        save = args.save
        if save and not save.exists():
            save = lobby.home / save.name
        lobby.leave(lobby.play(args.file, save, args.game))


def _screen(
    args: argparse.Namespace, opening: Callable[[Lobby], Table | OpenedReview | None], host: SetHosting | None = None
) -> int:
    """Runs the app. Only the screen reads the config file, so that a script means the same on every machine."""
    # As in `main`, nothing that importing creates is garbage, so the collector is kept from looking at it.
    gc.disable()
    import_textual()
    from tracker.config import read_config
    from tracker.ui.app import TrackerApp
    from tracker.ui.theme import Themes

    gc.freeze()
    gc.enable()
    config = read_config(paths.config() / "config.toml", GAMES)
    lobby = replace(lobby_at_home(args.seed), games=config.rekeyed(GAMES), rules=config.rules)
    themes = Themes(paths.config(), ascii=args.ascii or config.ascii)
    themes.faults[:0] = config.faults
    app = TrackerApp(lobby, themes, opening(lobby), host, config.keymap)
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    try:
        app.run()
    finally:
        app.leave_table()
    return app.return_code or 0


def play(args: argparse.Namespace) -> int:
    if not _has_terminal():
        if args.file:
            _check_playable(args)
        return _refuse_without_terminal()
    host = SetHosting(args.listen, args.port) if args.host or args.listen or args.port is not None else None
    return _screen(args, lambda lobby: lobby.play(args.file, args.save, args.game) if args.file else None, host)


def review(args: argparse.Namespace) -> int:
    from tracker.review.opening import open_review

    if not _has_terminal():
        with opened_replay(args):
            return _refuse_without_terminal()
    with closing(open_review(args.save, GAMES, args.seat, args.fight)) as replay:
        status = _screen(args, lambda lobby: replay)
    if replay.fault:
        warn(replay.fault)
    return status
