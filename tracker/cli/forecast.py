"""`tracker forecast`."""

import argparse
import shutil
import sys
from pathlib import Path

import msgspec

from tracker import paths
from tracker.cli.opening import lobby_at_home
from tracker.cli.output import say, warn
from tracker.config import read_config
from tracker.core.commands.refusal import Refusal
from tracker.core.commands.results import Results
from tracker.core.fight import Fight
from tracker.core.structs import replace
from tracker.core.words import plain, printable
from tracker.forecast.forecaster import Forecaster, fresh_seed
from tracker.forecast.result import Forecast
from tracker.forecast.runner import Runner
from tracker.games import GAMES
from tracker.store.errors import FileError
from tracker.store.journal import Journal
from tracker.store.library import is_save

WIDEST = 100


def print_forecast(args: argparse.Namespace) -> None:
    seed = fresh_seed() if args.seed is None else args.seed
    config = read_config(paths.config() / "config.toml", GAMES)
    lobby, is_ascii = replace(lobby_at_home(seed), rules=config.rules), args.ascii or config.ascii
    fight = _saved_fight(args.file) if is_save(args.file) else lobby.fight_in_memory(args.file)
    try:
        forecaster = Forecaster(fight, GAMES, args.runs, seed, args.vary)
        _play(forecaster, args.jobs, is_ascii=is_ascii)
    except Refusal as refusal:
        raise FileError(f"{args.file}: {refusal}") from None
    if args.json:
        say(msgspec.json.encode(Results(forecaster.forecast()).as_json()).decode())
    else:
        say(_drawn(forecaster.forecast(), is_ascii=is_ascii))


def _drawn(forecast: Forecast, *, is_ascii: bool) -> str:
    from tracker.ui.ascii import ASCII
    from tracker.ui.draw.forecast.page import printed_rows

    rows = printed_rows(forecast, min(shutil.get_terminal_size((WIDEST, 0)).columns, WIDEST))
    text = "\n".join(printable(plain(row)).rstrip() for row in rows)
    return text.translate(ASCII) if is_ascii else text


def _saved_fight(save: Path) -> Fight:
    with Journal.read(save, GAMES) as journal:
        if journal.torn:
            from tracker.store.torn import fault_of

            warn(f"{save}: {fault_of(journal.torn)}, and that line is left out. See tracker recover")
        return journal.fight_at(len(journal))


def _play(forecaster: Forecaster, jobs: int | None, *, is_ascii: bool) -> None:
    runner = Runner(forecaster, jobs)
    if sys.stderr is None or not sys.stderr.isatty():
        runner.finish()
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    bar = "" if is_ascii else BarColumn()
    columns = ("Playing it out", bar, MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=5) as progress:
        # A cursor that was hidden would stay so if the tracker were killed.
        progress.console.show_cursor()
        task = progress.add_task("", total=forecaster.runs_in_all)
        runner.finish(lambda: progress.update(task, completed=forecaster.runs_done))
