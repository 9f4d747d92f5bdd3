"""Where things are kept on this machine."""

import os
from pathlib import Path

PACKAGE = Path(__file__).parent


def home() -> Path:
    """Returns the data folder, which holds the saves, the bestiary and the logins."""
    from platformdirs import user_data_path

    chosen = os.environ.get("TRACKER_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("tracker", appauthor=False)


def config() -> Path:
    """Returns the folder of the user's settings and themes."""
    from platformdirs import user_config_path

    return home() if os.environ.get("TRACKER_HOME") else user_config_path("tracker", appauthor=False)


def shipped(name: str) -> Path:
    """Finds the `themes` or `saves` folder. It is inside the package in a wheel, and beside it in a checkout."""
    inside = PACKAGE / name
    return inside if inside.is_dir() else PACKAGE.parent / name


def theme(name: str = "dark") -> Path:
    return shipped("themes") / f"{name}.toml"
