"""Tells a guess from the talk around it, and finds its noun."""

from collections.abc import Sequence

from voice.understanding.classifier import Opinion
from voice.words import noun_phrases
from voice.words.dictionary import lookup
from voice.words.fillers import fillers
from voice.words.guesses import bare, forbidden, guesses_in
from voice.words.tokens import Token, normalise, text_of

# How much the classifier must believe in a guess, against all else that the words might be.
_IF_A_NOUN_PHRASE, _IF_FOUND_IN_A_SENTENCE = 0.2, 0.55
_IF_A_COMPOUND, _IF_TYPED_AND_NO_SENTENCE = 0.03, 0.1
_LONGEST_BARE = 3  # words


def plain_guesses(tokens: Sequence[Token], players: Sequence[str]) -> list[str]:
    """Bare nouns, and things in the usual frames. These need no second opinion."""
    texts = guesses_in(tokens, spoken=True)
    said = noun_phrases.without_article(tuple(text_of(tokens).split()))
    if len(said) == 1:
        entry = lookup(said[0])
        noun = noun_phrases.is_noun(said[0]) or bool(entry and entry.concrete)
        return texts if noun or texts != list(said) else []
    if _is_a_choice(said):
        return texts
    asked = len(texts) == 1 and said[: -len(texts[0].split())] in fillers().guess.asking
    if asked and " " not in texts[0] and noun_phrases.is_noun(texts[0]) and said[0] == "is":
        return texts
    people = {*fillers().name.familiar, *map(normalise, players)}
    things = all(_is_a_thing(text.split()) and people.isdisjoint(text.split()) for text in texts)
    words = {word for text in texts for word in text.split()} | noun_phrases.ARTICLES
    framed = texts == [bare(text_of(tokens))] or words.issuperset(said)
    return texts if things and framed else []


def _is_a_thing(words: Sequence[str]) -> bool:
    whole = lookup(" ".join(words))
    if words[0] == "my" and words[1:]:  # the rulebook allows "my dog"
        return _is_a_thing(words[1:]) and words[-1] not in fillers().guess.talk
    if noun_phrases.is_set_phrase(words):
        return True
    if whole and whole.proper and whole.defined and len(words) > 1:  # "French toast", "Big Ben"
        return True
    if whole and (len(words) == 1 or whole.concrete):
        return whole.concrete and (whole.noun_share >= 0.3 or len(words) > 1)
    entries = [lookup(word) for word in words]
    nouns = all(
        it and it.noun_share >= 0.3 and it.adjective_share < 0.3 and not it.proper for it in entries
    )
    return len(words) == 2 and nouns and bool(entries[1] and entries[1].concrete)


def is_split_noun(tokens: Sequence[Token]) -> bool:
    """As "take away" is."""
    words = noun_phrases.without_article(tuple(token.word for token in tokens))
    return len(words) == 2 and bool(lookup("".join(words))) and noun_phrases.is_noun("".join(words))


def is_a_noun_phrase(tokens: Sequence[Token], *, spoken: bool) -> bool:
    """Such a thing is a guess or talk, but no request: "long round", "the other one"."""
    words = tuple(token.word for token in tokens)
    if (words[0] == "the" and words[2:] == ("one",)) or (not spoken and is_split_noun(tokens)):
        return True
    whole = guesses_in(tokens, spoken=spoken) == [" ".join(noun_phrases.without_article(words))]
    noun = len(words) == 1 or noun_phrases.is_noun(words[-1])
    return whole and len(words) <= _LONGEST_BARE and noun


def loose_guesses(
    tokens: Sequence[Token], opinion: Opinion, chance: float, *, spoken: bool
) -> list[str]:
    """`chance` is the classifier's that the words are a guess."""
    words = tuple(token.word for token in tokens)
    by_rule = guesses_in(tokens, spoken=True)
    if len(words) == 1:
        talk = spoken or (words[0] in fillers().guess.talk and words not in fillers().guess.asides)
        return by_rule if talk else guesses_in(tokens, spoken=False)
    tagged = nouns_in(tokens, opinion) if chance >= _IF_A_NOUN_PHRASE else []
    things = noun_phrases.is_compound(words)
    if by_rule and chance >= (_IF_A_COMPOUND if things else _IF_A_NOUN_PHRASE):
        kept = {word for text in tagged for word in text.split()}
        # The "shiny" of "ooh, shiny, a mirror" is only a remark.
        by_rule = [
            it for it in by_rule if kept & {*it.split()} or _is_a_thing(it.split())
        ] or by_rule
        extra = [word for text in by_rule for word in text.split() if word not in kept]
        padded = not all(map(_may_describe, extra)) and not any(map(forbidden, by_rule))
        padded &= len(by_rule[0].split()) > 2 or not fillers().guess.talk.isdisjoint(extra)
        return tagged if tagged and padded and len(by_rule[0].split()) < 4 else by_rule
    if tagged and chance >= _IF_FOUND_IN_A_SENTENCE:
        return tagged
    typed = not spoken and (chance >= _IF_TYPED_AND_NO_SENTENCE or things or is_split_noun(tokens))
    return guesses_in(tokens, spoken=False) if typed else []


def _is_a_choice(words: Sequence[str]) -> bool:
    return len(words) == 3 and words[1] == "or" and all(_is_a_thing([it]) for it in words[::2])


def _may_describe(word: str) -> bool:
    entry = lookup(word)
    verb = bool(entry and entry.verb_share > 0.6 and entry.zipf > 4 and not entry.concrete)
    return word not in fillers().guess.talk and not verb


def nouns_in(tokens: Sequence[Token], opinion: Opinion) -> list[str]:
    """The runs of words that the tagger takes for what is guessed."""
    words = [token.word for token in tokens]
    chosen = [
        chance > 0.5 and word not in noun_phrases.ARTICLES
        for word, chance in zip(words, opinion.tagged("noun"), strict=True)
    ]
    for place in range(len(words) - 1):
        # Half a compound is another thing.
        pair = words[place : place + 2]
        if any(chosen[place : place + 2]) and all(map(noun_phrases.is_content, pair)):
            described = chosen[place + 1] and words[place - 1 : place] in (["a"], ["an"])
            if described or noun_phrases.is_compound(pair):
                chosen[place : place + 2] = True, True
    runs = " ".join(word if it else "|" for word, it in zip(words, chosen, strict=True)).split("|")
    phrases = [tuple(run.split()) for run in runs if any(map(noun_phrases.is_noun, run.split()))]
    found = [" ".join(idea) for phrase in phrases for idea in noun_phrases.separate(phrase)]
    return list(dict.fromkeys(it for it in found if it not in fillers().guess.talk))
