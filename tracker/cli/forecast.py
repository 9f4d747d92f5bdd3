"""`tracker forecast`."""

import argparse
import shutil
import sys
from pathlib import Path

import msgspec

from tracker.cli.opening import lobby_at_home
from tracker.cli.output import say, warn
from tracker.core.commands.refusal import Refusal
from tracker.core.commands.results import Results
from tracker.core.fight import Fight
from tracker.core.words import plain, printable
from tracker.forecast.forecaster import Forecaster, fresh_seed
from tracker.forecast.runner import Runner
from tracker.games import GAMES
from tracker.store.errors import FileError
from tracker.store.journal import Journal
from tracker.store.library import is_save

WIDEST = 100


def print_forecast(args: argparse.Namespace) -> None:
    seed = fresh_seed() if args.seed is None else args.seed
    fight = _saved_fight(args.file) if is_save(args.file) else lobby_at_home(seed).fight_in_memory(args.file)
    try:
        forecaster = Forecaster(fight, GAMES, args.runs, seed, args.vary)
        _play(forecaster, args.jobs)
    except Refusal as refusal:
        raise FileError(f"{args.file}: {refusal}") from None
    if args.json:
        say(msgspec.json.encode(Results(forecaster.forecast()).as_json()).decode())
    else:
        from tracker.ui.draw.forecast.page import printed_rows

        rows = printed_rows(forecaster.forecast(), min(shutil.get_terminal_size((WIDEST, 0)).columns, WIDEST))
        say("\n".join(printable(plain(row)).rstrip() for row in rows))


def _saved_fight(save: Path) -> Fight:
    with Journal.read(save, GAMES) as journal:
        if journal.torn:
            from tracker.store.torn import fault_of

            warn(f"{save}: {fault_of(journal.torn)}, and that line is left out. See tracker recover")
        return journal.fight_at(len(journal))


def _play(forecaster: Forecaster, jobs: int | None) -> None:
    runner = Runner(forecaster, jobs)
    if sys.stderr is None or not sys.stderr.isatty():
        runner.finish()
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("Playing it out", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=5) as progress:
        # A cursor that was hidden would stay so if the tracker were killed.
        progress.console.show_cursor()
        task = progress.add_task("", total=forecaster.runs_in_all)
        runner.finish(lambda: progress.update(task, completed=forecaster.runs_done))
