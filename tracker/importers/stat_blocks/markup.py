"""Turns the HTML and Markdown in a stat block into plain text."""

import html
import re

from tracker.core.words import printable

LONGEST_TEXT = 20_000
"""No more of one value is read than this many characters. A note could not hold them anyway."""
WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]|\n]{1,200})\]\]")
LINK = re.compile(r"\[([^\[\]\n]{0,200})\]\([^()\n]{0,300}\)")
BREAK = re.compile(r"<(?:br|/p|/li|/div)\b[^<>]{0,200}>", re.IGNORECASE)
TAG = re.compile(r"</?[a-zA-Z][^<>]{0,300}>")
ROLLER = re.compile(r"`?dice: ?([^|`\n]{1,30})(?:\|(?:noform|noparens|avg|nodice))*(?:\|text\(([^()]{0,30})\))?`?")
"""Matches the code of Obsidian's Dice Roller, which shows its `text` if it has one, and otherwise its dice."""
EMPHASIS = re.compile(r"[*`]|(?<![^\W_])_|_(?![^\W_])")


def without_wiki_links(text: str) -> str:
    return WIKI_LINK.sub(r"\1", text)


def plain_text(marked: str) -> str:
    """Each paragraph becomes one line."""
    text = marked[:LONGEST_TEXT]
    if "<" in text or "&" in text:
        text = html.unescape(TAG.sub("", BREAK.sub("\n", re.sub(r"&#[0-9]{9,}", "", text))))
    if "[" in text:
        text = LINK.sub(r"\1", without_wiki_links(text))
    if "dice:" in text:
        text = ROLLER.sub(lambda code: code[2] or code[1], text)
    if "*" in text or "_" in text or "`" in text:
        text = EMPHASIS.sub("", text)
    lines = (" ".join(line.split()) for line in text.replace("−", "-").replace("\u00ad", "").splitlines())
    return "\n".join(printable(line) for line in lines if line)
