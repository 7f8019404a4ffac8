"""Builds models/sayings.npz from the examples and the phrase table, in a few seconds."""

from collections import Counter
from collections.abc import Iterator
from random import Random

import numpy as np

from scripts.sentences import draw
from scripts.train.intents.examples import sayings
from voice.hearing.sayings import DRAWS, EDGE, NAME, NOUN, TABLE
from voice.hearing.wording import usual_chance
from voice.understanding.classifier import MEANING
from voice.words.dictionary import lookup
from voice.words.first_names import first_names
from voice.words.phrases import phrase_table
from voice.words.tokens import NUMBER_WORDS

# The ear must favour no noun of a deck, so they are all one word here.
_KINDS = {"noun": NOUN, "person": NAME, "team": NAME}
_SLOTS = {
    **dict.fromkeys(("name", "team"), (NAME,)),
    "people": (NAME, NAME, f"{NAME} and {NAME}"),
    "number": NUMBER_WORDS[1:11],
    "duration": ("forty seconds", "sixty seconds", "twenty seconds", "a minute", "two minutes"),
}
_TEMPLATE_DRAWS = 3  # for one of an example, since templates are the usual wordings
_REMARKS = 1500  # of each answer, which people follow with anything

Said = tuple[str, list[str]]  # a topic's labels, and the words


def _examples(rng: Random) -> Iterator[Said]:
    for labels, said in sayings(rng):
        values = (it for head, it in labels.items() if head != MEANING and it.isalpha())
        yield " ".join((labels[MEANING], *values)), [_KINDS.get(tag, word) for word, tag in said]


def _templates(rng: Random) -> Iterator[Said]:
    table = phrase_table()
    keywords = {
        f"{it} {value}": ways for it, g in table.keywords.items() for value, ways in g.items()
    }
    for topic, templates in (table.intents | keywords).items():
        for template in templates * _TEMPLATE_DRAWS:
            yield topic, draw(template, rng, lambda it: rng.choice(_SLOTS.get(it, (NOUN,)))).split()


def main() -> None:
    rng = Random(0)
    said = [it for _ in range(DRAWS) for source in (_examples, _templates) for it in source(rng)]
    remarks = [words for _, words in said if 1 < len(words) < 7]
    for answer, ways in (("yes", "yes yes yeah yeah yep yup sure"), ("no", "no no no nope nah")):
        said += [(answer, [rng.choice(ways.split()), *it]) for it in rng.sample(remarks, _REMARKS)]
    said = sorted(it for it in said if it[1])
    words = sorted({EDGE, *first_names(), *(word for _, it in said for word in it)})
    numbers = {word: number for number, word in enumerate(words)}
    topics = {topic: n for n, topic in enumerate(dict.fromkeys(topic for topic, _ in said))}
    sizes = Counter(topic.split()[0] for topic, _ in said)
    text = [(numbers[word], topics[topic]) for topic, it in said for word in (EDGE, *it, EDGE)]
    np.savez_compressed(
        TABLE,
        words=words,
        usual=np.array([*map(usual_chance, words)], "f4"),
        noun_shares=np.array([it.noun_share if it else 0 for it in map(lookup, words)], "f2"),
        topics=[*topics],
        sizes=[sizes[topic.split()[0]] for topic in topics],
        text=np.array([number for number, _ in text], np.uint16),
        topic=np.array([topic for _, topic in text], np.uint16),
    )
    print(f"{TABLE.name}: {len(said)} sentences, {TABLE.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
