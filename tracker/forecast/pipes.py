"""The pipes between the tracker and a worker process, which carry pickles."""

import os
import pickle
from typing import IO

STANDARD_OUTPUT = 1
CLAIMED = b"\0tracker forecast\n"
"""A worker writes this once nothing else in its process can write to the pipe."""


def claim_output() -> IO[bytes]:
    """Takes the worker's pipe away from its standard output, so that whatever is printed later goes nowhere."""
    pipe = os.fdopen(os.dup(STANDARD_OUTPUT), "wb")
    null = os.open(os.devnull, os.O_WRONLY)
    os.dup2(null, STANDARD_OUTPUT)
    os.close(null)
    pipe.write(CLAIMED)
    pipe.flush()
    return pipe


def wait_for_claim(pipe: IO[bytes]) -> None:
    """Skips whatever was printed while the worker started, as by a `sitecustomize`. Raises EOFError if it ended."""
    if not any(line.endswith(CLAIMED) for line in pipe):
        raise EOFError


def send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()
