"""Imports Textual without two parts that the first frame has no use for, and that take a seventh of the time.

Textual's app and themes import its command palette, and the palette imports a dozen widgets. They use it only in their
own ways of opening it, which `BaseApp` turns off, so an empty class serves for each name that they ask for.

asyncio imports `ssl` if it can, and works without it. The tracker makes no TLS connections.
"""

import sys
from importlib import import_module
from types import ModuleType


class _EmptyClasses(ModuleType):
    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (), {})


def import_textual() -> None:
    """Whatever imports either part afterwards gets the real one."""
    # To `import`, None means that there is no such module.
    stand_ins = {"textual.command": _EmptyClasses("textual.command"), "ssl": None}
    left_out = stand_ins.keys() - sys.modules.keys()
    for name in left_out:
        sys.modules[name] = stand_ins[name]  # type: ignore[assignment]
    try:
        import_module("textual.app")
    finally:
        for name in left_out:
            del sys.modules[name]
