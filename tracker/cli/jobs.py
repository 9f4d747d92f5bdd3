"""What each command does. Each imports the heavy parts that it needs, and returns the exit status."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from tracker.cli.opening import lobby_at_home, opened_replay
from tracker.core.commands.side_effects import SetHosting
from tracker.core.words import count, listing, plain, printable
from tracker.games import GAMES
from tracker.store.format import FileError
from tracker.store.journal import Journal
from tracker.table.decide import decide
from tracker.transcript import told

if TYPE_CHECKING:
    pass


def _print_json(value: object) -> None:
    print(msgspec.json.encode(value).decode(), flush=True)


def export(args: argparse.Namespace) -> int:
    from tracker.export import FORMATS
    from tracker.review.replay import Filter
    from tracker.store.library import is_save

    with opened_replay(args) as replay:
        text = FORMATS[args.format](replay, replay.filtered(Filter(hides_undone=args.hide_undone or bool(args.seat))))
    if args.output is None:
        print(text, end="")
        return 0
    if args.output.exists() and (args.output.samefile(args.save) or is_save(args.output)):
        raise FileError(f"{args.output} is a save, and an export never replaces one")
    try:
        # The mark tells a spreadsheet that the file is UTF-8.
        with args.output.open(
            "w" if args.force else "x", encoding="utf-8-sig" if args.format == "csv" else "utf-8"
        ) as file:
            file.write(text)
    except FileExistsError:
        raise FileError(f"{args.output} already exists. Add --force to replace it") from None
    except OSError as error:
        raise FileError.of(args.output, error) from None
    return 0


def stats(args: argparse.Namespace) -> int:
    from tracker.review.statistics import statistics
    from tracker.ui.draw.review import statistics_rows

    with opened_replay(args) as replay:
        found = statistics(replay)
    if args.json:
        _print_json(found)
    else:
        print("\n".join(printable(plain(row)).rstrip() for row in statistics_rows(found, replay.game, 100)))
    return 0


def branch(args: argparse.Namespace) -> int:
    with opened_replay(args) as replay:
        replay.save.branch(args.at, args.new)
    print(printable(f"{args.new} has the fight up to entry {args.at}. Play on with: tracker play {args.new}"))
    return 0


def recover(args: argparse.Namespace) -> int:
    from tracker.store.recovery import recover

    found = recover(args.save, args.new, GAMES)
    print(printable(f"{args.new} has {count(found.combatants, 'combatant')}. Entries recovered: {found.entries}"))
    losses = {
        "Lines that are damaged": found.damaged,
        "Lines that do not fit what is left of the fight": found.stranded,
        "Lines before which entries are missing": found.gaps,
    }
    for what, lines in losses.items():
        if lines:
            print(f"{what}: {listing(map(str, lines), most=20)}")
    if any(losses.values()):
        print("Look the fight over before you host it: whatever those changed or hid may be as it was before them")
    return 0


def serve(args: argparse.Namespace) -> int:
    import asyncio

    from tracker.hosting.host import Host
    from tracker.hosting.serving import serve

    lobby = lobby_at_home()
    table = lobby.play(args.save)
    with table.journal:
        return asyncio.run(serve(Host(table, lobby.host_key), SetHosting(args.listen, args.port)))


def run(args: argparse.Namespace) -> int:
    from tracker.store.library import is_save
    from tracker.store.scripts import script_lines, stream_lines
    from tracker.store.writer import Writer
    from tracker.table.table import Table

    from_pipe = args.script == Path("-")
    if not from_pipe and args.script.is_file() and is_save(args.script):
        raise FileError(
            f"{args.script} is a save, not a script. To continue it: tracker run SCRIPT --save {args.script}"
        )
    lines = stream_lines(sys.stdin.buffer) if from_pipe else script_lines(args.script)
    table = (
        lobby_at_home(args.seed).resume(args.save)
        if args.save
        else Table(
            Writer.in_memory(GAMES), args.seed, bestiary=lobby_at_home().bestiary, bug_log=lobby_at_home().bug_log
        )
    )
    table.folder = args.script.parent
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


def show(args: argparse.Namespace) -> int:
    if args.seat:
        with opened_replay(args) as replay:
            fight = replay.fight_at(len(replay) if args.at is None else args.at)
    else:
        with Journal.read(args.save, GAMES) as journal:
            fight = journal.fight_at(len(journal) if args.at is None else args.at)
    step = decide("show", fight, GAMES, None).step
    if args.json:
        _print_json(step.results.as_json())
    else:
        print("\n".join(map(told, step.events)))
    return 0


def list_saves(args: argparse.Namespace) -> int:
    fights = [each for each in lobby_at_home().recent() if each.matches(" ".join(args.words))]
    for each in fights:
        facts = [each.fault] if each.fault else [each.title, each.game, each.progress, ", ".join(each.party)]
        print(printable(f"{each.played:%Y-%m-%d %H:%M}  {' · '.join(filter(None, facts))}"))
        print(printable(f"{'':18}{each.path}"))
    if args.words and not fights:
        print("No saved fight matches")
    elif not fights:
        print(f"No fights are saved in {lobby_at_home().saves} yet. Start one with: tracker")
    return 0


def version(args: argparse.Namespace) -> int:
    from importlib.metadata import version as installed

    print(f"tracker {installed('tracker')}")
    return 0
