"""A `replace` for frozen structs whose field names and types mypy checks.

mypy knows the standard library's `replace` and not msgspec's, so it is shown the one and the program runs the other.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dataclasses import replace
else:
    from msgspec.structs import replace  # noqa: TID251

__all__ = ["replace"]
