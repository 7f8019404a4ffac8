"""A rating on a game's scale, from "it's very heavy" to "you could never lift it"."""

import re
from collections.abc import Sequence

from voice.protocol.intents import Rating, Scale
from voice.understanding.classifier import NONE, opinion
from voice.understanding.keywords import Spotter, is_misspelt
from voice.understanding.template_fit import HOMOPHONE_COST, Filling
from voice.words.fillers import fillers
from voice.words.noun_phrases import is_content

_TOP, _UNQUALIFIED = 6, 5
# The first of these that was spoken decides: the rating without a "not", and with one.
_DEGREES = {
    "at_all": (1, 1),
    "hardly": (2, 2),
    "very": (6, 2),
    "a_bit": (3, 1),
    "middling": (4, 2),
    "quite": (5, 2),
}
_STRESSES = ("absolutely", "really", "very", "totally", "completely", "extremely", "incredibly")
_SURE, _SURE_AGAINST_A_KEYWORD = 0.6, 0.85
_MEASURE = re.compile(r"\b(?:(?:size|weight|length|price) of|as \w+ as|size as) (?:an? |the )?(.+)")


def named_rating(spotter: Spotter, scale: Scale, *, alone: bool) -> Rating | None:
    """The first quality that is named. With `alone`, only if no word could change its sense."""
    words, found = spotter.words, _keywords(spotter, scale)
    named = [at for at, (group, _) in enumerate(found) if group != scale.degrees]
    covered = {place for _, it in found for place in range(it.start, it.end)}
    others = {word for n, word in enumerate(words) if n not in covered} - fillers().rating_carriers
    if not named or (alone and any(map(is_content, others))):
        return None
    group, hint = found[named[0]]
    before = [it.value for _, it in found[: named[0]]]
    after = [it.value for _, it in found[named[0] + 1 : named[1] if named[1:] else None]]
    if named[1:] and (before or after[-1:] != ["at_all"]):
        after = []  # in "heavy but not loud", the "not" belongs to the next hint
    rating = _rating([*before, *after])
    # What is not tiny need not be huge.
    return Rating(hint.value, min(_TOP + 1 - rating, 4) if group == scale.opposites else rating)


def described_rating(spotter: Spotter, scale: Scale) -> Rating | None:
    """None if no quality surely fits: a question is better than the wrong one."""
    affirmed = _affirmed(spotter.words)
    words = tuple(word for word in affirmed if word not in _STRESSES)
    chances = opinion(words).chances(scale.qualities) if words else {NONE: 1.0}
    totals: dict[str, float] = {}
    for value, chance in chances.items():
        totals[value.rstrip("+-")] = totals.get(value.rstrip("+-"), 0) + chance
    name, named = max(totals, key=lambda it: totals[it]), named_rating(spotter, scale, alone=False)
    if named and (name == named.quality or totals[name] < _SURE_AGAINST_A_KEYWORD):
        return named
    if name == NONE or totals[name] < _SURE:
        return None
    # Outside a named hint, a number is seldom a rating: "two people couldn't lift it".
    degrees = [it.value for _, it in _keywords(spotter, scale) if it.value in _DEGREES]
    softened = [it for it in degrees if it in ("a_bit", "middling", "quite")]
    denied = len(affirmed) < len(spotter.words)
    rating = _rating(softened) if softened and not denied else _TOP
    high = (chances[f"{name}+"] > chances.get(f"{name}-", 0)) != denied
    measure = None if denied else _MEASURE.search(" ".join(words))
    return Rating(name, rating if high else _TOP + 1 - rating, measure[1] if measure else "")


def _keywords(spotter: Spotter, scale: Scale) -> list[tuple[str, Filling]]:
    """A real word is itself: "sticky" is no mishearing of "stinky"."""
    return [
        (group, it)
        for group, it in spotter.spotted()
        if group in scale
        and (it.cost <= 4 * HOMOPHONE_COST or is_misspelt(spotter.words[it.start : it.end]))
    ]


def _rating(degrees: Sequence[str]) -> int:
    if spaces := [int(value) for value in degrees if value.isdecimal()]:
        return spaces[0]
    plain, denied = next(
        (it for name, it in _DEGREES.items() if name in degrees), (_UNQUALIFIED, 1)
    )
    return denied if "not" in degrees else plain


def _affirmed(words: Sequence[str]) -> tuple[str, ...]:
    """Without its denial, which the encoder would hardly notice."""
    return tuple(word for word in words if word not in ("not", "never"))
