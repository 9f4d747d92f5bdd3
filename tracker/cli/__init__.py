"""The command line, which wires the parts together."""

import gc
import io
import os
import sys
from collections.abc import Sequence

from tracker.core.words import printable
from tracker.store.format import FileError


def main(argv: Sequence[str] | None = None) -> int:
    # Starting up makes much and frees little, so collecting as often as usual, or sweeping it all at exit, is waste.
    gc.set_threshold(100_000)
    from tracker.cli.parser import make_parser

    gc.freeze()
    args = make_parser().parse_args(argv)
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
