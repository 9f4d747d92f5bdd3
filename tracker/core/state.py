"""What every part of the saved state is built on.

The fields of these structs are the save format. Saves leave out defaults, so a default is always an empty value.
"""

from msgspec import Struct

Id = int
"""Counted from 1 and never reused, so that renaming something breaks no reference to it."""


class State(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The base of every struct that is saved."""
