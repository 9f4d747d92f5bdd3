"""Reads an attack or a saving throw from the words of a stat block, as the options of `action`."""

import re

from msgspec import Struct

from tracker.importers.stat_blocks.model import Ability, DamagePart, Save

SCORE = r"(str|dex|con|int|wis|cha)[a-z]{0,9}"
FEET = r"([0-9]{1,4})[ -]?(?:feet|foot|ft\b\.?|')"
TO_HIT = re.compile(r"attack(?: roll)?: ?([+-] ?[0-9]{1,2})\b|([+-] ?[0-9]{1,2}) to hit")
HIT = re.compile(r"(?<!to )\bhit[:.] ?")
REACH = re.compile(rf"reach {FEET}")
RANGE = re.compile(r"ranged? ([0-9]{1,4})(?: ?(?:ft\.?|feet))?(?: ?/ ?([0-9]{1,4}))?")
DICE = r"[0-9]{1,3}d[0-9]{1,3}(?: ?[+–-] ?[0-9]{1,3}(?:d[0-9]{1,3})?){0,3}"
TYPES = "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder"
DAMAGE = re.compile(
    rf"(?<![\w(])(?:(?:[0-9]{{1,4}} ?)?\( ?({DICE}) ?\)"
    rf"|({DICE})(?: \([^()]{{1,20}}\))?"
    r"|([0-9]{1,4})(?: \([0-9]{1,4}\))?)"
    r" ?(?:magical )?(?:(?:([a-z]{3,20})(?: or [a-z]{3,20})? )?(?:damage|dmg)"
    rf"|({TYPES})(?= ?(?:[.,;+(]|$)| (?:plus|and|or|on|if)\b))"
)
"""Matches "7 (2d6) fire damage", "2d6 fire damage" and "1 fire damage". A usual type needs no "damage" after it."""
ONLY_DICE = re.compile(rf"(?:[0-9]{{1,4}} ?\()?({DICE})\)?(?=\.|$)")
PLUS = re.compile(r"(?:\b(?:plus|and) (?:an (?:extra|additional) )?|\+ ?)$")
HALF = re.compile(
    r"\bhalf (?:as much|damage|(?:the|that|this)(?! \w*speed)\b|(?:on|upon|with|if) (?:an? |it |they )?(?:succe|sav))"
    r"|\b(?:for|or|takes?|success:) half(?= ?(?:[.,;)]|$))|\bdamage is halved|\bhalves? (?:the|that|this) damage"
)
USUAL_ENDING = re.compile(
    r"on a (?:failed save|failure)|on a success(?:ful (?:one|save))?|success:|the damage is halved"
    r"|(?:or |for )?half(?: as much)?(?: damage)?(?: only)?|[ .,]"
)
"""Matches the words after a save's damage that say no more than the options do."""
CONDITION = re.compile(r" (?:if|when|while|against|to|at the (?:start|end))\b")
CONDITION_BEFORE = re.compile(r"\b(?:while|until|if)\b(?! (?:it|the \w{1,12}) fails[,.])[^.]{0,300}$")
SAVE = re.compile(
    rf"dc ?([0-9]{{1,2}}) {SCORE}(?: or [a-z]{{3,12}})? sav|{SCORE} saving throw[:.]? \(?dc ?([0-9]{{1,2}})"
)
SENTENCE_END = re.compile(r"(?<!\bft)\.(?: |$)")
AREAS = (
    ("cone", "size", re.compile(rf"{FEET}[ -]cone")),
    (
        "line",
        "size",
        re.compile(rf"{FEET}(?:[ -]long)?(?:,? (?:by )?[0-9]{{1,3}}[ -]?(?:foot|ft\.?)[ -]?wide)?[ -]line"),
    ),
    ("line", "size", re.compile(rf"\bline\b[^.]{{0,40}}?{FEET} long")),
    ("cube", "size", re.compile(rf"{FEET}[ -]cube")),
    ("burst", "radius", re.compile(rf"{FEET}[ -](?:radius|emanation|sphere)")),
    ("burst", "radius", re.compile(rf"\b(?:each|every|all|any)\b[^.]{{0,80}}?within {FEET}")),
)
WITHIN = re.compile(rf"(?:within|up to) {FEET}")
POINT_WITHIN = re.compile(rf"point\b[^.]{{0,60}}?within {FEET}")
OPENING = 450
"""A roll that is mentioned later in the text than this is a consequence of the action, and not the action."""
USUAL_REACH = 5


class ParsedAction(Struct, frozen=True):
    options: dict[str, str]
    is_whole: bool
    """The options do all that the text says."""
    at_range: dict[str, str] | None = None
    """The options for throwing a weapon that is for both melee and range."""


def read_action(ability: Ability, introduction: str = "") -> ParsedAction | None:
    """`introduction` is the text that several alternatives share, which may give their area."""
    text = ability.text.lower().replace("\n", " ")
    to_hit = TO_HIT.search(text, 0, OPENING)
    if to_hit and not text.startswith("with spell", to_hit.end() + 1):
        return _attack(ability, text, int((to_hit[1] or to_hit[2]).replace(" ", "")))
    if ability.to_hit is not None and (ability.damage or not ability.save) and "spell" not in ability.name.lower():
        return _attack(ability, text, ability.to_hit)
    return _saving_throw(ability, text, introduction.lower())


def _part(found: re.Match[str]) -> DamagePart:
    return DamagePart(found[1] or found[2] or found[3], found[4] or found[5] or "")


def _damage_in(text: str) -> tuple[list[DamagePart], str]:
    """Returns the damage that the text starts with and any that is always added to it, and the text that is left."""
    first = DAMAGE.match(text)
    if first is None:
        return [], text
    end = re.compile(rf"{SENTENCE_END.pattern}|\bdc\b|saving throw").search(text, first.end())
    parts, rest, last = [_part(first)], "", first.end()
    is_alternative = False
    for found in DAMAGE.finditer(text, first.end(), end.start() if end else len(text)):
        between = text[last : found.start()]
        is_added = PLUS.search(between) is not None
        # In "A, or B plus C if…" the C belongs to the B. In "A, or B if…, plus C" it belongs to both.
        belongs_to_alternative = is_alternative and not between.strip(" ,").removeprefix("plus")
        if is_added and not (belongs_to_alternative or CONDITION.match(text, found.end())):
            parts.append(_part(found))
            rest += PLUS.sub("", between)
        else:
            is_alternative = True
            rest += between + found[0]
        last = found.end()
    return parts, rest + text[last:]


def _damage_options(parts: list[DamagePart]) -> dict[str, str]:
    """The first part's type is the action's, and any other type is written as a label."""
    if not parts:
        return {}
    terms = []
    for part in parts:
        dice = part.dice.replace(" ", "").replace("–", "-")
        if part.type in ("", parts[0].type):
            terms.append(dice)
        else:
            terms.append(f"({dice})[{part.type}]" if re.search("[+-]", dice) else f"{dice}[{part.type}]")
    return {"damage": "+".join(terms)} | ({"type": parts[0].type} if parts[0].type else {})


def _attack(ability: Ability, text: str, bonus: int) -> ParsedAction:
    hit = HIT.search(text)
    start = hit.end() if hit else next((found.start() for found in DAMAGE.finditer(text)), len(text))
    aim, outcome = text[:start], text[start:]
    parts, rest = _damage_in(outcome.removeprefix("the target takes "))
    if not parts and (dice := ONLY_DICE.match(outcome)):
        parts, rest = [DamagePart(dice[1])], outcome[dice.end() :]
    if not (parts or hit):
        parts = list(ability.damage)
    is_whole = bool(parts) and not rest.strip(" .,")
    rolls = {"hit": f"{bonus:+}"} | _damage_options(parts)
    reach, distance = REACH.search(aim), RANGE.search(aim)
    melee = rolls
    if reach and int(reach[1]) > USUAL_REACH:
        melee = {"reach": "yes", "range": f"{int(reach[1])}ft"} | rolls
    if not (distance or aim.startswith("ranged")):
        return ParsedAction(melee, is_whole)
    ranged = {"ranged": "yes"} | ({"range": f"{int(distance[1])}ft"} if distance else {}) | rolls
    if not (reach and "melee" in aim):
        return ParsedAction(ranged, is_whole)
    for found in DAMAGE.finditer(rest):
        if rest.startswith((" at range", " if thrown", " when thrown"), found.end()):
            ranged |= _damage_options([_part(found), *parts[1:]])
    return ParsedAction(melee, is_whole, ranged)


def long_range(ability: Ability) -> str:
    """Words the longer of two ranges, which an action has no option for."""
    found = RANGE.search(ability.text.lower(), 0, OPENING)
    return f"long range {found[2]} ft" if found and found[2] else ""


def _saving_throw(ability: Ability, text: str, introduction: str) -> ParsedAction | None:
    found = SAVE.search(text, 0, OPENING)
    if found and not re.search(r"\battack against|\bcasts?\b", text[: found.start()]):
        is_half = HALF.search(text) is not None
        save = Save(found[2] or found[3], int(found[1] or found[4]), is_half)
        parts, rest = _damage_on_failure(text[found.end() :])
        if not parts:
            parts, rest = _damage_before_save(text[: found.start()], is_half=is_half), text
    elif ability.save and "saving throw" not in text:
        save, parts, rest = ability.save, list(ability.damage), text
    else:
        return None
    if ability.save and not DAMAGE.search(text):
        parts, save = list(ability.damage), Save(save.score, save.difficulty, save.is_half or ability.save.is_half)
    aim = re.split(r"failure:|on a fail|\btaking\b|\bor (?:be|take)\b", text)[0]
    area = _area(aim) or _area(introduction)
    if not area:
        distance = WITHIN.search(aim)
        area = {"range": f"{int(distance[1])}ft"} if distance else {}
    options = area | {"save": save.score, "dr": str(save.difficulty)} | _damage_options(parts)
    if parts and save.is_half:
        options["half"] = "yes"
    return ParsedAction(options, is_whole=bool(parts) and not USUAL_ENDING.sub("", rest))


def _damage_on_failure(text: str) -> tuple[list[DamagePart], str]:
    """Reads damage from the sentence of the save or the next, unless it comes later or only on some condition."""
    ends = [end.end() for end in SENTENCE_END.finditer(text)]
    found = DAMAGE.search(text, 0, ends[1] if len(ends) > 1 else len(text))
    if not found or CONDITION.match(text, found.end()):
        return [], text
    if CONDITION_BEFORE.search(text[: found.start()].rpartition("failure:")[2]):
        return [], text
    return _damage_in(text[found.start() :])


def _damage_before_save(text: str, *, is_half: bool) -> list[DamagePart]:
    """Reads "takes 7 (2d6) fire damage, or half with a successful…", in which the save comes last."""
    sentence = SENTENCE_END.split(text)[-1]
    found = DAMAGE.search(sentence)
    if not found or CONDITION_BEFORE.search(sentence[: found.start()]):
        return []
    parts, rest = _damage_in(sentence[found.start() :])
    is_saved_against = rest.lstrip(" ,").startswith("unless") or (is_half and re.match(r"[ ,(]*(?:or|half|$)", rest))
    return parts if is_saved_against else []


def _area(text: str) -> dict[str, str]:
    for shape, measure, pattern in AREAS:
        if found := pattern.search(text):
            point = POINT_WITHIN.search(text)
            return {"shape": shape, measure: f"{int(found[1])}ft"} | ({"range": f"{int(point[1])}ft"} if point else {})
    return {}
