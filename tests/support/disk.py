"""A disk that fails."""

import errno
import os
import subprocess
import sys

TRACKER = [sys.executable, "-m", "tracker"]


class FullDisk:
    """A file with room for a few more bytes."""

    def __init__(self, file):
        self.file, self.room = file, 40

    def __getattr__(self, name):
        return getattr(self.file, name)

    def write(self, data):
        if not self.room:
            raise OSError(errno.ENOSPC, "No space left on device")
        written = self.file.write(data[: self.room])
        self.room -= written
        return written


def limited(limit, amount):
    """Returns a `preexec_fn` that sets a resource limit in the child."""
    import resource

    return lambda: resource.setrlimit(limit, (amount, amount))


def run_with_room(room, *args, unbuffered="", **options):
    """Runs the tracker so that no file can grow past `room` bytes, as under `ulimit -f`."""
    import resource

    environment = {**os.environ, "PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "timeout": 60} | options
    limit = limited(resource.RLIMIT_FSIZE, room)
    return subprocess.run([*TRACKER, *map(str, args)], env=environment, preexec_fn=limit, **options)


def contents(folder):
    """Returns the bytes of every file under the folder, to show that nothing in it has changed."""
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
