"""Why the server could not listen, in the same words on every system."""

import errno
import socket
from typing import Literal

from msgspec import Struct

Cause = Literal["port_in_use", "not_permitted", "no_such_address", "unknown_name", "host_key", "other"]

WSAEACCES, WSAEAFNOSUPPORT, WSAEADDRINUSE, WSAEADDRNOTAVAIL = 10013, 10047, 10048, 10049
"""Windows has numbers of its own for socket errors."""
CAUSES: dict[int | None, Cause] = {
    errno.EADDRINUSE: "port_in_use",
    WSAEADDRINUSE: "port_in_use",
    errno.EACCES: "not_permitted",
    errno.EPERM: "not_permitted",
    WSAEACCES: "not_permitted",
    errno.EADDRNOTAVAIL: "no_such_address",
    errno.EAFNOSUPPORT: "no_such_address",
    WSAEADDRNOTAVAIL: "no_such_address",
    WSAEAFNOSUPPORT: "no_such_address",
    # Newer versions of asyncio skip an address that is not available, and give no number if none is left.
    None: "no_such_address",
}
WORDING: dict[Cause, str] = {
    "port_in_use": "the port is already in use. Choose another, or stop the program that has it",
    "not_permitted": "listening on that port is not permitted. Choose another, above 1023",
    "no_such_address": "this machine has no such address. Give one of its own, or 0.0.0.0 for all of them",
    "unknown_name": "that name is unknown. Check its spelling, or give an address",
}


class Failure(Struct, frozen=True):
    cause: Cause
    detail: str = ""
    """What to say for a cause that has no wording of its own."""

    @classmethod
    def of(cls, error: OSError | ValueError) -> "Failure":
        """Classifies an error that was raised by listening."""
        # The resolver's numbers overlap those of errno on macOS. A malformed name raises ValueError.
        if isinstance(error, socket.gaierror | ValueError):
            return cls("unknown_name")
        if error.errno in CAUSES:
            return cls(CAUSES[error.errno])
        return cls("other", error.strerror or str(error))

    @property
    def text(self) -> str:
        return WORDING.get(self.cause, self.detail)
