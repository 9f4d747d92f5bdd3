"""A percentage in figures three rows high."""

CHARACTERS = "0123456789%<>"
ROWS = (
    "┏━┓ ┓ ╺━┓╺━┓╻ ╻┏━╸┏━╸╺━┓┏━┓┏━┓○ ╱ ╱  ╲ ",
    "┃ ┃ ┃ ┏━┛ ━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫ ╱  ╲  ╱ ",
    "┗━┛╺┻╸┗━╸╺━┛  ╹╺━┛┗━┛  ╹┗━┛╺━┛╱ ○      ",
)


def large(text: str) -> list[str]:
    starts = [CHARACTERS.index(character) * 3 for character in text]
    return [" ".join(row[start : start + 3] for start in starts) for row in ROWS]
