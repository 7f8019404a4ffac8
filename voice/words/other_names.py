"""Children's, regional and differently spelled words for things: grammars/en/other_names.toml."""

from functools import cache

from voice.data import Schema, grammar, read_toml
from voice.words.dictionary import lookup
from voice.words.spelling import singular


class _File(Schema):
    names: dict[str, str]
    spellings: dict[str, str]


@cache
def _usual() -> tuple[dict[str, str], dict[str, str]]:
    def turned(listings: dict[str, str]) -> dict[str, str]:
        pairs = ((other, usual) for usual, others in listings.items() for other in others.split())
        return {other.replace("_", ""): usual.replace("_", " ") for other, usual in pairs}

    file = read_toml(grammar("other_names.toml"), _File)
    return turned(file.names), turned(file.spellings)


def usual_name(noun: str) -> str:
    """Turns "doggies" into "dog". Most nouns stay as they are."""
    names, spellings = _usual()
    forms = (form.replace(" ", "") for form in (noun, singular(noun)))
    return next(filter(None, (names.get(form) or spellings.get(form) for form in forms)), noun)


def usual_spelling(word: str) -> str:
    entry = lookup(word)
    return _usual()[1].get(word) or (entry.usual_spelling if entry else word)
