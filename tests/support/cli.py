"""The command line, run in this process."""

from tracker.cli import main


def run(capsys, *args):
    status = main([str(arg) for arg in args])
    return status, *capsys.readouterr()
