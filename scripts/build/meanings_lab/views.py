"""Several views of what each sense means. Each is a matrix with a unit row for each sense."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.utils.extmath import randomized_svd

from scripts.build.meanings_lab.encoders import Encode
from scripts.build.meanings_lab.senses import Sense, families, gloss
from scripts.build.meanings_lab.wordnet import WordNet
from voice.games.french_toast.minds.vectors import Floats, unit
from voice.words.dictionary import lookup
from voice.words.spelling import normalise, singular


def centred(vectors: Floats) -> Floats:
    return unit(vectors - vectors.mean(axis=0))


def named(senses: Sequence[Sense], encode: Encode) -> Floats:
    """The word as people use it."""
    return centred(encode([f"{'an' if s.word[0] in 'aeiou' else 'a'} {s.word}" for s in senses]))


def bare(senses: Sequence[Sense], encode: Encode) -> Floats:
    """The word alone. This view knows best what goes together, and is most fooled by spelling."""
    return centred(encode([sense.word for sense in senses]))


def defined(senses: Sequence[Sense], net: WordNet, encode: Encode) -> Floats:
    """The word with its definition, which pins its sense."""
    definitions = [net.synsets[s.synset].definition if s.synset else s.kind for s in senses]
    return centred(encode([f"{s.word}: {d}" for s, d in zip(senses, definitions, strict=True)]))


def glossed(senses: Sequence[Sense], net: WordNet, encode: Encode) -> Floats:
    """The definition alone, in which spelling plays no part."""
    texts = [gloss(net, s.word, s.synset) if s.synset else str(s.kind) for s in senses]
    return centred(encode(texts))


def taxonomy(senses: Sequence[Sense], net: WordNet) -> Floats:
    """Shared ancestors in WordNet, the rarer the better."""
    bags = [dict.fromkeys(net.ancestors(s.synset) if s.synset else (), 1.0) for s in senses]
    return _reduced(_weighted(bags, power=0.5))


def links(senses: Sequence[Sense], net: WordNet) -> Floats:
    """The words that name and define a sense and its neighbours in WordNet."""
    bags = []
    for sense in senses:
        bag: Counter[object] = Counter({sense.word: 2})
        if sense.synset:
            entry = net.synsets[sense.synset]
            for synset in (sense.synset, *entry.parents, *entry.related[:12]):
                weight = 1 if synset == sense.synset else 0.3
                bag[net.synsets[synset].lemmas[0].lower()] += 1
                for word in _content_words(net.synsets[synset].definition):
                    bag[word] += weight
        bags.append(bag)
    return _reduced(_weighted(bags, power=1))


def kinds(senses: Sequence[Sense], evidence: Floats) -> Floats:
    """The everyday kind and family. A noun that is not listed takes after those that are."""
    family_of = {kind: family for family, listed in families().items() for kind in listed}
    names = [*family_of, *families()]
    listed = [row for row, sense in enumerate(senses) if sense.kind]
    labels = np.zeros((len(listed), len(names)), np.float32)
    for place, row in enumerate(listed):
        kind = str(senses[row].kind)
        labels[place, [names.index(kind), names.index(family_of[kind])]] = 1, 0.8
    cosines = evidence @ evidence[listed].T
    votes = np.exp(14 * (cosines - cosines.max(axis=1, keepdims=True)))
    cosines[listed, range(len(listed))] = -1
    neighbours = np.exp(14 * (cosines - cosines.max(axis=1, keepdims=True)))
    return centred(unit(votes @ labels) + unit(neighbours @ labels))


def spelling(view: Floats, senses: Sequence[Sense], meaning: Floats) -> Floats:
    """What a word shares with its look-alikes in this view, beyond what `meaning` explains."""
    ridge = meaning.T @ meaning + 3 * np.eye(meaning.shape[1], dtype=np.float32)
    unexplained = view - meaning @ np.linalg.solve(ridge, meaning.T @ view)
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), dtype=np.float32)
    spellings = letters.fit_transform([sense.word for sense in senses])
    alike = spellings @ spellings.T
    alike.data = np.where((alike.data > 0.1) & (alike.data < 0.999), alike.data**3, 0)
    alike.eliminate_zeros()
    return (alike @ unexplained) / (np.asarray(alike.sum(axis=1)) + 0.3)


def principal(vectors: Floats, size: int) -> Floats:
    """The same rows in fewer dimensions, with the broadest distinctions a little subdued."""
    variances, axes = np.linalg.eigh(vectors.T @ vectors)
    return unit(vectors @ axes[:, -size:] * variances[-size:] ** -0.25)


def smoothed(vectors: Floats) -> Floats:
    """Each row drawn towards its ten nearest, which evens out an odd definition."""
    blocks = []
    for block in np.array_split(vectors, 20):
        nearest = np.argpartition(block @ vectors.T, -11, axis=1)[:, -11:]
        blocks.append(block + 0.3 * vectors[nearest].mean(axis=1))
    return unit(np.vstack(blocks))


def _content_words(text: str) -> set[str]:
    entries = filter(None, map(lookup, normalise(text).split()))
    return {singular(entry.word) for entry in entries if entry.zipf < 5.8}


def _weighted(bags: Sequence[Mapping[object, float]], power: float) -> sparse.csr_array:
    """TF-IDF rows of unit length."""
    uses = Counter(term for bag in bags for term in bag)
    columns = {term: i for i, term in enumerate(term for term, n in uses.items() if n > 1)}
    cells = []
    for row, bag in enumerate(bags):
        weights = {t: w * math.log(len(bags) / uses[t]) ** power for t, w in bag.items()}
        length = math.hypot(*weights.values())
        cells += [(w / length, row, columns[t]) for t, w in weights.items() if t in columns]
    values, rows, places = zip(*cells, strict=True)
    return sparse.csr_array((values, (rows, places)), (len(bags), len(columns)), np.float32)


def _reduced(matrix: sparse.csr_array) -> Floats:
    left, scales, _ = randomized_svd(matrix, 300, n_iter=3, random_state=0)
    return centred(unit(left * scales))
