"""The commands and their options."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tracker import paths
from tracker.cli import jobs, screen
from tracker.core.commands.forecasts import MOST_RUNS, USUAL_RUNS, read_variation
from tracker.core.commands.reading import read_number
from tracker.core.commands.refusal import Invalid
from tracker.games import GAMES

MOST_JOBS = 256


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: give 0 to 65535")
    return int(text)


def _reader(read: Callable[[str], object]) -> Callable[[str], object]:
    """Lets an option be read as the command language would read it."""

    def checked(text: str) -> object:
        try:
            return read(text)
        except Invalid as refusal:
            raise argparse.ArgumentTypeError(str(refusal)) from None

    return checked


def _add_forecast(add: Callable[..., argparse.ArgumentParser]) -> None:
    forecast = add("forecast", help="play a fight out many times, to see who is likely to win")
    forecast.add_argument("file", type=Path, metavar="FILE", help="whatever play opens; it is only read")
    runs, cores = (_reader(partial(read_number, least=1, most=most)) for most in (MOST_RUNS, MOST_JOBS))
    forecast.add_argument("--runs", type=runs, default=USUAL_RUNS, metavar="N", help="how many (default: %(default)s)")
    forecast.add_argument("--seed", type=int, metavar="N", help="make the answer repeatable")
    forecast.add_argument("--jobs", type=cores, metavar="N", help="how many processes (default: one for each core)")
    forecast.add_argument(
        "--vary", type=_reader(read_variation), metavar="NAME=A..B", help="try each number of copies, as in Goblin=2..8"
    )
    forecast.add_argument("--json", action="store_true", help="print it as JSON")
    _add_ascii(forecast)
    forecast.set_defaults(job=jobs.forecast)


def _add_ascii(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--ascii", action="store_true", default=argparse.SUPPRESS, help="draw the screen in ASCII")


def _add_review_commands(add: Callable[..., argparse.ArgumentParser]) -> None:
    review = add("review", help="step through a saved fight, read-only")
    export = add("export", help="write a fight's log, to share it")
    stats = add("stats", help="total what each combatant did")
    branch = add("branch", help="make a new save from any entry of an old one")
    recover = add("recover", help="copy all that can be read of a damaged save to a new one")
    for each, job in (
        (review, screen.review),
        (export, jobs.export),
        (stats, jobs.stats),
        (branch, jobs.branch),
        (recover, jobs.recover),
    ):
        each.add_argument("save", type=Path, metavar="SAVE")
        each.set_defaults(job=job, seat=None, fight=None)
    for each in (review, export, stats):
        each.add_argument("--as", dest="seat", metavar="SEAT", help="only what that seat saw")
        each.add_argument("--fight", type=int, metavar="N", help="only that fight of the evening, counting from 1")
    export.add_argument("--format", required=True, choices=("md", "html", "txt", "csv", "json"))
    export.add_argument("-o", "--output", type=Path, metavar="FILE", help="in place of standard output")
    export.add_argument("--force", action="store_true", help="replace FILE if it exists")
    export.add_argument("--hide-undone", action="store_true", help="leave out what was undone, in place of marking it")
    stats.add_argument("--json", action="store_true", help="print them as JSON")
    branch.add_argument("--at", type=int, required=True, metavar="N", help="the last entry to keep")
    for each in (branch, recover):
        each.add_argument("new", type=Path, metavar="NEW")
    _add_ascii(review)


class _Parser(argparse.ArgumentParser):
    def format_help(self) -> str:
        folders = f"Fights are kept in {paths.home()}\nSettings are in {paths.config()}\nTRACKER_HOME replaces both."
        return f"{super().format_help()}\n{folders}\n"


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="tracker",
        description="A combat tracker for tabletop role-playing games. With no command, it opens the start screen.",
    )
    parser.add_argument("--version", dest="job", action="store_const", const=jobs.version, help="print the version")
    parser.set_defaults(job=screen.play, file=None, seed=None, host=False, listen=None, port=None, ascii=False)
    _add_ascii(parser)
    commands = parser.add_subparsers(metavar="COMMAND", parser_class=argparse.ArgumentParser)

    def add(name: str, help: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=help, description=f"{help[0].upper()}{help[1:]}.")

    play = add("play", help="open a save, or start from a script, a roster or a map")
    play.add_argument("file", type=Path, metavar="FILE", help="known by its content")
    play.add_argument("--save", type=Path, metavar="FILE", help="keep the fight in this new file")
    play.add_argument("--game", choices=GAMES, help="for a roster or a map")
    play.add_argument("--host", action="store_true", help="let players join over SSH")
    _add_ascii(play)
    play.set_defaults(job=screen.play)

    run = add("run", help="run commands with no screen")
    run.add_argument("script", type=Path, metavar="SCRIPT", help="a file of commands, or - for standard input")
    run.add_argument("--save", type=Path, metavar="FILE", help="continue or begin this save")
    run.add_argument("--json", action="store_true", help="answer each command with a line of JSON")
    run.add_argument("--keep-going", action="store_true", help="carry on after a refusal")
    run.set_defaults(job=jobs.run)
    for each in (play, run):
        each.add_argument("--seed", type=int, metavar="N", help="make the dice repeatable")

    show = add("show", help="print a saved fight")
    show.add_argument("save", type=Path, metavar="SAVE")
    show.add_argument("--at", type=int, metavar="N", help="as it was just after entry N")
    show.add_argument("--as", dest="seat", metavar="SEAT", help="as that seat saw it, and in its numbering")
    show.add_argument("--json", action="store_true", help="print it as JSON")
    show.set_defaults(job=jobs.show, fight=None)

    serve = add("serve", help="host a fight over SSH, with no screen")
    serve.add_argument("save", type=Path, metavar="SAVE")
    serve.set_defaults(job=jobs.serve)
    for each in (play, serve):
        each.add_argument("--listen", metavar="HOST", help="the address to listen on (default: only this machine)")
        each.add_argument("--port", type=_port, metavar="N", help="the port (default: 2222; 0 picks a free one)")

    listing = add("list", help="list the saved fights, newest first")
    listing.add_argument(
        "words", nargs="*", metavar="WORD", help="only those with these in their title, game, date or party"
    )
    listing.set_defaults(job=jobs.list_saves)
    _add_forecast(add)
    _add_review_commands(add)
    return parser
