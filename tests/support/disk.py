"""A disk that fails."""

import errno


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
