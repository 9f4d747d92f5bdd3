"""A real Chromium, for the exported page."""

import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
NO_CHROMIUM = f"The recap is not tested in a browser: none of {', '.join(NAMES)} is on PATH"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
"""These keep the browser itself off the network."""


def launch(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
