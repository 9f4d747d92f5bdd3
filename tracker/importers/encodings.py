"""Guesses the encoding of text that is not Unicode.

A few names are too little for a detector alone, so each reading is also judged by whether its words could be words.
"""

import codecs
import os
import re
import sys
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

import chardet

RARITY = {
    "cp1252": -0.15,
    "cp1250": 0.12,
    "cp1251": 0.1,
    "cp1254": 0.14,
    "mac-roman": 0.14,
    "cp1253": 0.13,
    "gb18030": 0.12,
    "cp932": 0.12,
    "cp949": 0.22,
    "big5": 0.2,
    "cp1257": 0.25,
    "cp1255": 0.2,
    "cp1256": 0.2,
    "koi8-r": 0.2,
    "cp866": 0.2,
    "cp850": 0.25,
    "iso8859-2": 0.25,
    "cp874": 0.3,
    "euc_jis_2004": 0.25,
}
"""The encodings that are tried, each with a penalty for how seldom a spreadsheet is saved in it."""
LANGUAGES = {
    "cp1250": "pl cs sk hu sl hr ro",
    "cp1251": "ru uk be bg sr mk",
    "cp1253": "el",
    "cp1254": "tr az",
    "cp1255": "he",
    "cp1256": "ar fa",
    "cp1257": "lt lv et",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "gb18030": "zh_cn zh_sg",
    "big5": "zh_tw zh_hk",
}
"""The locales in which each encoding is the usual one."""
ALPHABETS = (
    *("àâçéèêëîïôùûüœæ", "äöüßé", "áéíñóúü", "áàâãçéêíóôõú", "àèéìòù", "åäöé", "æøåé", "áðéíóúýþæö"),
    *("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "čćđšž", "ăâîşţ", "çğıöşüâi̇"),
    *("ąčęėįšųūž", "āčēģīķļņšūž", "äöõüšž"),
)
"""The letters outside ASCII that each of some languages has."""
WESTERN = frozenset("àáâãäåæçèéêëìíîïñòóôõöøœùúûüß")
"""A fantasy party mixes these freely."""
UNLIKE_WESTERN = re.compile(
    r"[a-z]þ|þ[^oór]|ð[^ruai]|[oi]ð[iu]|[aeiou]ý|ý[kþðlmnrsz]|õ(?!e)|[ìùò]\w|ø[aeií]|\bè|è[aeiouáí]|ê[dbkz]"
)
"""What Central European or Turkish names tend to become in a Western encoding."""
COMMON_CHARACTERS = {
    "gb18030": ("gb2312", 0xB0, 0xD7),
    "big5": ("big5", 0xA4, 0xC6),
    "cp932": ("cp932", 0x81, 0x98),
    "euc_jis_2004": ("euc_jis_2004", 0xA1, 0xCF),
    "cp949": ("euc-kr", 0xB0, 0xC8),
}
"""Each East Asian standard puts its everyday characters in one range of first bytes."""
PUNCTUATION = "‘’“”–—…«»•·°×½¼¾€£\xa0，、。：（）\u3000"
WORD = re.compile(rf"[^\x00-\x40\x5b-\x60\x7b-\x7f{PUNCTUATION}]+")
INNER_PUNCTUATION = re.compile(r"(?<=[A-Za-z])[‘“”«»•·°×½¼¾€£](?=[A-Za-z])|(?<=[aeiou])‘|£(?=[a-z])")
LOCALE_BONUS, DETECTOR_WEIGHT = 0.3, 0.35
SAMPLE_LINES, SAMPLE_WORDS = 200, 200


def guess_encoding(data: bytes) -> str:
    """Returns the likeliest encoding that can read the data, or cp1252 if none can."""
    lines = [line for line in data[:1_000_000].splitlines() if not line.isascii() and len(line) < 10_000]
    sample = b"\n".join(lines[:SAMPLE_LINES])
    texts = {encoding: text for encoding in RARITY if (text := _decoded(sample, encoding)) is not None}
    detected, locale = _detected(sample), _locale()

    def cost(encoding: str) -> float:
        total = _implausibility(texts[encoding], encoding) + RARITY[encoding]
        if locale.startswith(tuple(LANGUAGES.get(encoding, "").split())):
            total -= LOCALE_BONUS
        return total - DETECTOR_WEIGHT * detected.get(encoding, 0)

    return next((each for each in sorted(texts, key=cost) if _decoded(data, each) is not None), "cp1252")


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _locale() -> str:
    """Returns the user's locale in lower case, as in "pl_pl.utf-8". Windows has no variable for it."""
    names = (os.environ.get(variable, "") for variable in ("LC_ALL", "LC_CTYPE", "LANG"))
    return next(filter(None, names), _windows_locale()).lower()


def _windows_locale() -> str:
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")
    return ""


def _detected(sample: bytes) -> dict[str, float]:
    """Returns the detector's confidence in each encoding, as a share of the highest."""
    words = b" ".join(word for word in re.split(rb"[\s,;\"]+", sample) if not word.isascii())
    results = chardet.detect_all(words, ignore_threshold=True, compat_names=False, include_encodings=RARITY)
    best = max(each["confidence"] for each in results) or 1
    return {codecs.lookup(each["encoding"]).name: each["confidence"] / best for each in results if each["encoding"]}


def _implausibility(text: str, encoding: str) -> float:
    """Returns about 0 for ordinary words, and 1 or more for nonsense."""
    words = [word for word in WORD.findall(text)[: 20 * SAMPLE_WORDS] if not word.isascii()][:SAMPLE_WORDS]
    strays = len(INNER_PUNCTUATION.findall(text))
    faults = sum(_oddness(word[:40], encoding) for word in words) + strays
    return faults / max(len(words) + strays, 1) + _mixing(words)


def _oddness(word: str, encoding: str) -> float:
    if not word[0].isalpha() or not all(unicodedata.category(letter)[0] in "LM" for letter in word):
        return 1
    foreign = [letter for letter in word if not letter.isascii()]
    if encoding in COMMON_CHARACTERS:
        standard, first, last = COMMON_CHARACTERS[encoding]
        rare = sum(not first <= letter.encode(standard, "replace")[0] <= last for letter in foreign)
        return 1 if len(foreign) < len(word) else min(2 * rare / len(foreign), 1)
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in word}
    # A name such as McÉwan has a capital inside it, but not a foreign one.
    has_odd_case = any(after.isupper() and before.islower() for before, after in pairwise(word) if not after.isascii())
    if len(scripts) > 1 or has_odd_case or (word[1:2].isupper() and not word.isupper() and not word[1].isascii()):
        return 1
    if UNLIKE_WESTERN.search(word.lower()):
        return 0.7
    if scripts == {"LATIN"} and len(word) > 2 and len(foreign) > 0.7 * len(word):
        return 1
    if word[0].islower() or word.isupper():
        return 0.1
    return 0


def _mixing(words: Sequence[str]) -> float:
    """Measures how far the Latin letters are from belonging to one language."""
    letters = {each for each in "".join(words).lower() if not each.isascii() and "LATIN" in unicodedata.name(each, "")}
    if letters <= WESTERN:
        return 0
    return 0.8 * min(len(letters - set(alphabet)) for alphabet in ALPHABETS) / len(letters)
