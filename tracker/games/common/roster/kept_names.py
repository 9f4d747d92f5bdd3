"""Finds entries of the bestiary by what has been typed. It runs at every key, so it looks only at the keys."""

from collections.abc import Iterator
from functools import lru_cache

from tracker.core.bestiary import BestiaryEntry
from tracker.core.commands.candidates import Candidate
from tracker.core.commands.kinds import Context
from tracker.core.names import find, select_all
from tracker.core.spelling import fold
from tracker.core.words import quote

MOST_LISTED = 30
"""A picker lists no more of the bestiary than this. Typing narrows it, and the browser has it all."""
MOST_STATS_SHOWN = 5


def _keys_starting(context: Context, text: str) -> list[str]:
    if text[-1:].isdigit():
        # It may be a short form, such as gua2 for Guard 2.
        return select_all(text, context.game.bestiary.keys_starting(text[0]))
    return context.game.bestiary.keys_starting(text)


def kept_names(context: Context) -> list[str]:
    """Lists the names that could complete the word at the cursor."""
    bestiary = context.game.bestiary
    return [bestiary[key].name for key in _keys_starting(context, fold(context.typed))]


def kept_candidates(context: Context, typed: str) -> Iterator[Candidate]:
    """Lists the names that start with what was typed, or else those with a later word that does."""
    bestiary, text = context.game.bestiary, fold(typed)
    keys = [text] if text in bestiary else _keys_starting(context, text)
    if not keys:
        word = f" {text}"
        later = [key for key in bestiary if word in key]
        keys = [key for key in later if text in key.split()] or later
    for key in keys[:MOST_LISTED]:
        entry = bestiary[key]
        yield _candidate(entry.name, tuple(entry.stats.items()))


@lru_cache(maxsize=256)
def _candidate(name: str, stats: tuple[tuple[str, str], ...]) -> Candidate:
    shown = [f"{stat} {value}" for stat, value in stats if stat not in ("side", "note")]
    return Candidate(name, (quote(name),), ", ".join(shown[:MOST_STATS_SHOWN]), needs_preview=False)


def find_kept(text: str, context: Context) -> BestiaryEntry:
    bestiary = context.game.bestiary
    return bestiary.get(fold(text)) or find(text, bestiary.values(), "kept combatant", "Keep one with keep")
