"""The command line, which wires the parts together."""

from collections.abc import Sequence

from tracker.cli import output
from tracker.cli.collector import starting_up
from tracker.store.errors import FileError, SystemFailure


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command, and returns the exit status."""
    output.prepare()
    try:
        try:
            return _run(argv)
        finally:
            output.flush()
    except FileError as error:
        # A closed pipe means that the reader has had enough, as `head` does, which needs no message.
        if not (isinstance(error, SystemFailure) and error.is_closed_pipe):
            output.warn(str(error))
        return 1
    except KeyboardInterrupt:
        return 130


def _run(argv: Sequence[str] | None) -> int:
    with starting_up():
        from tracker.cli.parser import make_parser

    args = make_parser().parse_args(argv)
    status: int = args.job(args)
    return status
