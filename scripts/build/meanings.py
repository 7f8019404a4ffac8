"""Rebuilds models/meanings.npz. Run it when a deck gains a word or kinds.toml changes.

    uv run --with torch --with transformers --with scikit-learn python -m scripts.build.meanings

It needs WordNet 3.0 (Debian's wordnet-base). The first run takes about six minutes.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scripts.build.meanings_lab import encoders, views
from scripts.build.meanings_lab.encoders import Encode
from scripts.build.meanings_lab.senses import Sense, certainty, choose, everyday, gloss
from scripts.build.meanings_lab.wordnet import WordNet
from voice.assets.tables import VERSION
from voice.games.french_toast.box import deck
from voice.games.french_toast.minds.table import TABLE, key
from voice.games.french_toast.minds.vectors import Floats, unit
from voice.games.french_toast.rules.cards import DECK_NAMES
from voice.words.guesses import is_rude
from voice.words.spelling import normalise

DIMENSIONS = 200
# Each view's share of closeness, in percent, chosen on alien/development.txt.
SHARES = {
    "named": 22,
    "bare": 30,
    "defined": 24,
    "glossed": 9,
    "taxonomy": 1,
    "links": 12,
    "kinds": 2,
}
# How much of the spelling to take out of the views that see it.
_SPELLED = {"named": 1, "bare": 1.3, "defined": 1}


def all_senses(net: WordNet, minilm: Encode) -> list[Sense]:
    pinned = {card.word: card.sense for name in DECK_NAMES for card in deck(name)}
    return [sense for sense in choose(net, minilm, pinned) if not is_rude(sense.word)]


def all_views(
    senses: Sequence[Sense], net: WordNet, minilm: Encode, mpnet: Encode
) -> dict[str, Floats]:
    seen = {
        "named": views.named(senses, mpnet),
        "defined": views.defined(senses, net, mpnet),
        "glossed": views.glossed(senses, net, minilm),
        "taxonomy": views.taxonomy(senses, net),
        "links": views.links(senses, net),
    }
    kinds = views.kinds(senses, blend(seen, dict.fromkeys(seen, 1.0)))
    return {**seen, "kinds": kinds, "bare": views.bare(senses, minilm)}


def blend(seen: Mapping[str, Floats], shares: Mapping[str, float]) -> Floats:
    return unit(np.hstack([share**0.5 * seen[name] for name, share in shares.items()]))


def combine(senses: Sequence[Sense], seen: Mapping[str, Floats], trust: Floats) -> Floats:
    meaning = np.hstack([seen["glossed"], seen["kinds"], seen["links"]])
    cleaned = {
        name: unit(seen[name] - share * views.spelling(seen[name], senses, meaning))
        for name, share in _SPELLED.items()
    }
    # The less sure the choice of sense, the more it is the bare word that counts.
    weighed = {name: view * trust[:, None] for name, view in {**seen, **cleaned}.items()}
    # Those that see only the word cannot tell its senses apart, so they count less for "bat".
    counts = Counter(sense.word for sense in senses)
    plain = np.array([[0.5 if counts[sense.word] > 1 else 1] for sense in senses], np.float32)
    weighed |= {name: cleaned[name] * plain for name in ("named", "bare")}
    blended = blend(weighed, SHARES)
    vectors = views.smoothed(views.principal(blended, DIMENSIONS))
    # So that two everyday things are not alike merely because both are everyday things.
    return unit(vectors - vectors[[bool(sense.kind) for sense in senses]].mean(axis=0) / 2)


def bridge(senses: Sequence[Sense], vectors: Floats, net: WordNet, minilm: Encode) -> Floats:
    """A ridge regression from MiniLM, taught on words and, for phrases' sake, on definitions."""
    words = [(row, s.word) for row, s in enumerate(senses) if not s.lesser]
    glosses = [(row, gloss(net, s.word, s.synset)) for row, s in enumerate(senses) if s.synset]
    rows, texts = zip(*words, *glosses, strict=True)
    inputs = np.hstack([minilm(texts), np.ones((len(texts), 1), np.float32)])
    return np.linalg.solve(inputs.T @ inputs + np.eye(inputs.shape[1]), inputs.T @ vectors[[*rows]])


def relatives(
    senses: Sequence[Sense], odds: Sequence[float], net: WordNet
) -> list[tuple[str, int, int]]:
    """WordNet's other nouns: (key, the row of a synonym or ancestor, steps up to it)."""
    by_fame = sorted(range(len(senses)), key=odds.__getitem__)
    row_of = {senses[row].synset: row for row in by_fame}
    known = {key(sense.word) for sense in senses}
    found = {}
    for noun, synsets in net.senses.items():
        noun = normalise(noun)
        above = net.ancestors(synsets[0])
        nearest = next((synset for synset in above if synset in row_of), None)
        if nearest and key(noun) not in known and noun.count(" ") < 3 and not is_rude(noun):
            found[key(noun)] = row_of[nearest], above[nearest]
    return sorted((noun, row, steps) for noun, (row, steps) in found.items())


def synonyms(senses: Sequence[Sense], vectors: Floats, net: WordNet) -> list[tuple[int, int]]:
    """Synsets that share a name or are parent and child, and that also mean much the same."""
    rows = defaultdict(list)
    for row, sense in enumerate(senses):
        if sense.synset:
            rows[sense.word].append(row)
            rows[sense.synset].append(row)
    pairs = set()
    for row, sense in enumerate(senses):
        if sense.synset:
            entry = net.synsets[sense.synset]
            kin = [other for name in (*entry.lemmas, *entry.parents) for other in rows[name]]
            alike = [senses[other].synset for other in kin if vectors[row] @ vectors[other] > 0.75]
            pairs |= {(sense.synset, other) for other in alike if other != sense.synset}
    return sorted(pairs | {(other, one) for one, other in pairs})


def write(
    out: Path, senses: Sequence[Sense], vectors: Floats, net: WordNet, minilm: Encode
) -> None:
    odds = [everyday(sense, net, minilm) for sense in senses]
    keys, rows, steps = zip(*relatives(senses, odds, net), strict=True)
    np.savez_compressed(
        out,
        version=VERSION,
        words=_packed([sense.word for sense in senses]),
        vectors=np.round(63 * vectors / np.abs(vectors).max(1, keepdims=True)).astype(np.int8),
        synsets=np.array([sense.synset or 0 for sense in senses], np.int32),
        synonyms=np.array(synonyms(senses, vectors, net), np.int32),
        everyday=np.array(odds, np.float16),
        bridge=bridge(senses, vectors, net, minilm).astype(np.float16),
        rare_keys=_packed(keys),
        rare_rows=np.array(rows, np.uint16),
        rare_steps=np.array(steps, np.uint8),
    )


def _packed(texts: Sequence[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(texts).encode(), np.uint8)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "toastmaster"))
    parser.add_argument("--out", type=Path, default=TABLE)
    options = parser.parse_args()
    net = WordNet(options.wordnet)
    minilm, mpnet = encoders.minilm(options.cache), encoders.mpnet(options.cache)
    senses = all_senses(net, minilm)
    trust = np.array([certainty(sense, net, minilm) for sense in senses], np.float32)
    vectors = combine(senses, all_views(senses, net, minilm, mpnet), trust)
    write(options.out, senses, vectors, net, minilm)
    print(f"{options.out}: {len(senses)} senses, {options.out.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
