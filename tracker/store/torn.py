"""The end of a save that is not a whole entry. A write that was cut short leaves one, and so does joining lines."""

from pathlib import Path

from msgspec import Struct

from tracker.core.words import count
from tracker.store import files
from tracker.store.format import JOINED, split_entries


def has_several_entries(line: bytes) -> bool:
    return len(split_entries(line)) > 1


def fault_of(tail: bytes) -> str:
    """Says why the last line of a save cannot be read."""
    return JOINED if has_several_entries(tail) else "its last line is cut short"


class TornTail(Struct):
    save: Path
    data: bytes
    kept_in: Path | None = None
    """The file that has a copy of it, once one has been made."""

    def keep(self, mode: int) -> None:
        """Copies it to a new file beside the save, unless that has been done."""
        if self.kept_in is None:
            path = self._unused_path()
            files.write_bytes(path, self.data, replace=False, mode=mode)
            self.kept_in = path

    @property
    def notice(self) -> str:
        """What to tell the GM."""
        size = count(len(self.data), "unreadable byte")
        if self.kept_in:
            text = f"Cut {size} off the end of the save, and kept them in {self.kept_in}"
        else:
            text = f"The save ends in {size}. The next change moves them to {self._unused_path()}"
        if has_several_entries(self.data):
            return f"Entries are joined on one line, and tracker recover can read them. {text}"
        return text

    def _unused_path(self) -> Path:
        return files.unused_path(self.save.with_name(f"{self.save.name}.torn"))
