"""The command line, and the only place that wires the parts together."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import msgspec

from tracker import paths
from tracker.core.errands import Host
from tracker.core.words import printable
from tracker.games import GAMES
from tracker.store.format import FileError
from tracker.store.journal import Journal
from tracker.store.library import is_save
from tracker.store.scripts import script_lines, stream_lines
from tracker.store.writer import Writer
from tracker.table.decide import decide
from tracker.table.feed import as_seen
from tracker.table.opening import Lobby
from tracker.table.table import Table
from tracker.view.transcript import told


def _lobby(seed: int | None = None) -> Lobby:
    return Lobby(GAMES, paths.home(), paths.shipped("saves"), seed)


def _print_json(value: object) -> None:
    print(msgspec.json.encode(value).decode(), flush=True)


def _play(args: argparse.Namespace) -> int:
    lobby, wants_host = _lobby(args.seed), args.host or args.listen or args.port is not None
    table = lobby.play(args.file, args.save) if args.file else None

    from tracker.ui.app import TrackerApp

    app = TrackerApp(lobby, paths.theme(), table, Host(args.listen, args.port) if wants_host else None)
    try:
        app.run()
    finally:
        app.leave_table()
    return app.return_code or 0


def _serve(args: argparse.Namespace) -> int:
    import asyncio

    from tracker.table.hub import Hub
    from tracker.table.serving import serve

    lobby = _lobby()
    table = lobby.play(args.save)
    with table.journal:
        return asyncio.run(serve(Hub(table, lobby.host_key, paths.theme()), Host(args.listen, args.port)))


def _run(args: argparse.Namespace) -> int:
    from_pipe = args.script == Path("-")
    if not from_pipe and args.script.is_file() and is_save(args.script):
        raise FileError(
            f"{args.script} is a save, not a script. To continue it: tracker run SCRIPT --save {args.script}"
        )
    lines = stream_lines(sys.stdin.buffer) if from_pipe else script_lines(args.script)
    table = _lobby(args.seed).resume(args.save) if args.save else Table(Writer.in_memory(GAMES), args.seed)
    status = 0
    with table.journal:
        for number, line in lines:
            reply = table.run(line)
            if args.json:
                _print_json({"line": number, **reply.as_json()})
            elif reply.ok:
                print(reply.text, flush=True)
            if not reply.ok:
                status = 1
                print(f"{'input' if from_pipe else args.script}, line {number}: {reply.text}", file=sys.stderr)
                if not args.keep_going:
                    break
    return status


def _show(args: argparse.Namespace) -> int:
    with Journal.read(args.save, GAMES) as journal:
        if args.seat:
            fight = as_seen(journal, args.seat, args.at)
        else:
            fight = journal.fight_at(len(journal) if args.at is None else args.at)
    step = decide("show", fight, GAMES, None).step
    if args.json:
        _print_json(step.data)
    else:
        print("\n".join(map(told, step.events)))
    return 0


def _list(args: argparse.Namespace) -> int:
    fights = _lobby().recent()
    for each in fights:
        facts = [each.fault] if each.fault else [each.title, each.game, each.progress, ", ".join(each.party)]
        print(printable(f"{each.played:%Y-%m-%d %H:%M}  {' · '.join(filter(None, facts))}"))
        print(printable(f"{'':18}{each.path}"))
    if not fights:
        print(f"No fights are saved in {_lobby().saves} yet. Start one with: tracker")
    return 0


def _version(args: argparse.Namespace) -> int:
    from importlib.metadata import version

    print(f"tracker {version('tracker')}")
    return 0


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: give 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tracker",
        description="A combat tracker for tabletop role-playing games. With no command, it opens the start screen.",
        epilog="Fights are saved in your data folder, or under TRACKER_HOME if that is set.",
    )
    parser.add_argument("--version", dest="job", action="store_const", const=_version, help="print the version")
    parser.set_defaults(job=_play, file=None, seed=None, host=False, listen=None, port=None)
    jobs = parser.add_subparsers(metavar="COMMAND")

    play = jobs.add_parser("play", help="open a save, or start from a .fight script")
    play.add_argument("file", type=Path, metavar="FILE")
    play.add_argument("--save", type=Path, metavar="FILE", help="keep the fight in this new file")
    play.add_argument("--host", action="store_true", help="let players join over SSH")
    play.set_defaults(job=_play)

    run = jobs.add_parser("run", help="run commands with no screen")
    run.add_argument("script", type=Path, metavar="SCRIPT", help="a file of commands, or - for standard input")
    run.add_argument("--save", type=Path, metavar="FILE", help="continue or begin this save")
    run.add_argument("--json", action="store_true", help="answer each command with a line of JSON")
    run.add_argument("--keep-going", action="store_true", help="carry on after a refusal")
    run.set_defaults(job=_run)
    for each in (play, run):
        each.add_argument("--seed", type=int, metavar="N", help="make the dice repeatable")

    show = jobs.add_parser("show", help="print a saved fight")
    show.add_argument("save", type=Path, metavar="SAVE")
    show.add_argument("--at", type=int, metavar="N", help="as it was just after entry N")
    show.add_argument("--as", dest="seat", metavar="SEAT", help="as that seat saw it, and in its numbering")
    show.add_argument("--json", action="store_true", help="print it as JSON")
    show.set_defaults(job=_show)

    serve = jobs.add_parser("serve", help="host a fight over SSH, with no screen")
    serve.add_argument("save", type=Path, metavar="SAVE")
    serve.set_defaults(job=_serve)
    for each in (play, serve):
        each.add_argument("--listen", metavar="HOST", help="the address to listen on (default: only this machine)")
        each.add_argument("--port", type=_port, metavar="N", help="the port (default: 2222; 0 picks a free one)")

    jobs.add_parser("list", help="list the saved fights, newest first").set_defaults(job=_list)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status: int = args.job(args)
    except FileError as error:
        print(printable(str(error)), file=sys.stderr)
        return 1
    except BrokenPipeError:
        # Whoever was reading has gone. Python would complain again as it flushed on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return status
