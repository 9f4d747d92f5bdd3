"""What each command does. Each imports the heavy parts that it needs, and returns the exit status."""

import argparse
import sys
from pathlib import Path

import msgspec

from tracker.cli.opening import lobby_at_home, opened_replay
from tracker.cli.output import say, warn
from tracker.core.commands.side_effects import SetHosting
from tracker.core.words import count, listing, plain, printable
from tracker.games import GAMES
from tracker.store.errors import AlreadyExists, FileError
from tracker.store.journal import Journal
from tracker.table.decide import decide
from tracker.transcript import told


def _print_json(value: object) -> None:
    say(msgspec.json.encode(value).decode())


def export(args: argparse.Namespace) -> int:
    from tracker.export import FORMATS
    from tracker.review.chapters import covered
    from tracker.review.replay import Filter

    hides_undone = args.hide_undone or bool(args.seat)
    with opened_replay(args) as replay:
        fights, entries = covered(replay), replay.filtered(Filter(hides_undone=hides_undone))
        text = FORMATS[args.format](replay, [each for each in entries if fights[0].first <= each.n <= fights[-1].last])
    if args.output is None:
        say(text, end="")
    else:
        _write_export(args, text)
    return 0


def _write_export(args: argparse.Namespace, text: str) -> None:
    from tracker.store.files import is_stream, write_text
    from tracker.store.library import is_save

    path = args.output
    # The byte order mark tells a spreadsheet that the file is UTF-8.
    encoding = "utf-8-sig" if args.format == "csv" else "utf-8"
    try:
        if path.exists() and (path.samefile(args.save) or is_save(path)):
            raise FileError(f"{path} is a save, and an export never replaces one")
        write_text(path, text, replace=args.force or is_stream(path), encoding=encoding)
    except AlreadyExists:
        raise AlreadyExists(path, "Add --force to replace it") from None
    except OSError as error:
        raise FileError.of(path, error) from None


def stats(args: argparse.Namespace) -> int:
    from tracker.review.statistics import statistics
    from tracker.ui.draw.review import evening_rows

    with opened_replay(args) as replay:
        found = statistics(replay)
    if args.json:
        _print_json(found)
    else:
        say("\n".join(printable(plain(row)).rstrip() for row in evening_rows(found, replay.games, 100)))
    return 0


def branch(args: argparse.Namespace) -> int:
    with opened_replay(args) as replay:
        replay.save.branch(args.at, args.new)
    say(printable(f"{args.new} has the fight up to entry {args.at}. Play on with: tracker play {args.new}"))
    return 0


def recover(args: argparse.Namespace) -> int:
    from tracker.store.recovery import recover

    found = recover(args.save, args.new, GAMES)
    say(printable(f"{args.new} has {count(found.combatants, 'combatant')}. Entries recovered: {found.entries}"))
    losses = {
        "Lines that are damaged": found.damaged,
        "Lines that do not fit what is left of the fight": found.stranded,
        "Lines before which entries are missing": found.gaps,
    }
    for what, lines in losses.items():
        if lines:
            say(f"{what}: {listing(map(str, lines), most=20)}")
    if any(losses.values()):
        say("Check the fight before you host it: what those lines changed or hid may be back as it was")
    return 0


def serve(args: argparse.Namespace) -> int:
    import asyncio

    from tracker.hosting.serving import serve

    lobby = lobby_at_home()
    table = lobby.play(args.save)
    if table.notice:
        warn(table.notice)
    with table.journal:
        return asyncio.run(serve(table, lobby.host_key, SetHosting(args.listen, args.port)))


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
    lobby = lobby_at_home(args.seed)
    if args.save:
        table = lobby.resume(args.save)
    else:
        table = Table(Writer.in_memory(GAMES), args.seed, bestiary=lobby.bestiary, bug_log=lobby.bug_log)
    table.folder = args.script.parent
    status, last_notice = 0, ""
    with table.journal:
        for number, line in lines:
            reply = table.run(line)
            if table.notice and table.notice != last_notice:
                last_notice = table.notice
                warn(last_notice)
            if args.json:
                _print_json({"line": number, **reply.as_json()})
            elif reply.ok:
                say(reply.text)
            if not reply.ok:
                status = 1
                warn(f"{'input' if from_pipe else args.script}, line {number}: {reply.text}")
                if not args.keep_going:
                    break
    if table.journal.sync_fault:
        raise FileError(table.journal.sync_fault)
    return status


def forecast(args: argparse.Namespace) -> int:
    from tracker.cli.forecast import print_forecast

    print_forecast(args)
    return 0


def show(args: argparse.Namespace) -> int:
    if args.seat:
        with opened_replay(args) as replay:
            fight = replay.last if args.at is None else replay.fight_at(args.at)
    else:
        with Journal.read(args.save, GAMES) as journal:
            fight = journal.fight_at(len(journal) if args.at is None else args.at)
            if journal.torn:
                from tracker.store.torn import fault_of

                warn(f"{args.save}: {fault_of(journal.torn)}, and that line is left out. See tracker recover")
    step = decide("show", fight, GAMES, None).step
    if args.json:
        _print_json(step.results.as_json())
    else:
        say("\n".join(map(told, step.events)))
    return 0


def list_saves(args: argparse.Namespace) -> int:
    fights = [each for each in lobby_at_home().recent() if each.matches(" ".join(args.words))]
    for each in fights:
        facts = [each.fault] if each.fault else [each.title, each.game, each.progress, ", ".join(each.party)]
        say(printable(f"{each.played:%Y-%m-%d %H:%M}  {' · '.join(filter(None, facts))}"))
        say(printable(f"{'':18}{each.path}"))
    if args.words and not fights:
        say("No saved fight matches")
    elif not fights:
        say(f"No fights are saved in {lobby_at_home().saves} yet. Start one with: tracker")
    return 0


def version(args: argparse.Namespace) -> int:
    from importlib.metadata import version as installed

    say(f"tracker {installed('tracker')}")
    return 0
