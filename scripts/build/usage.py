"""Rebuilds models/usage.npz. Run it when thesaurus.txt or models/meanings.npz changes.

    uv run python -m scripts.build.usage

It needs WordNet 3.0 (Debian's wordnet-base), and downloads three language models, 3 GB in all.
"""

import argparse
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from tokenizers import Tokenizer

from scripts.build.meanings_lab.wordnet import WordNet
from voice.assets.tables import VERSION
from voice.data import grammar
from voice.games.french_toast.box import find_card
from voice.games.french_toast.minds.table import Table, key, read_table
from voice.games.french_toast.minds.usage import SYNONYMS, USAGE
from voice.games.french_toast.minds.vectors import Floats, unit
from voice.words.dictionary import lookup
from voice.words.spelling import singular

Links = dict[tuple[str, str], float]

DIMENSIONS = 300
# The repository, its table of tokens, what its tokenizer wants before a word, and its weight.
SOURCES = (
    ("facebook/bart-large-cnn", "model.decoder.embed_tokens.weight", " ", 1.0),
    ("openai-community/gpt2", "wte.weight", " ", 0.7),
    ("google/flan-t5-base", "lm_head.weight", "", 1.0),
)
_PULL_OF_SYNONYMS = 0.5
_WORDNET_SHARE = 0.55  # of a link's strength, beside the thesaurus's 1
_STEP = 0.7  # what is left of a link after each step through WordNet
_WEAKEST = 0.25
_SAME_SENSE = 0.25  # a cosine


def thesaurus() -> set[tuple[str, str]]:
    lines = grammar("thesaurus.txt").read_text("utf-8").splitlines()
    groups = (sorted(set(line.split())) for line in lines if not line.startswith("#"))
    return {pair for group in groups for pair in combinations(group, 2)}


def token_vectors(nouns: Sequence[str], repository: str, tensor: str, before: str) -> Floats:
    """Zero for a noun that the model spells in pieces, since those would only tell its spelling."""
    tokenizer = Tokenizer.from_file(hf_hub_download(repository, "tokenizer.json"))
    with safe_open(hf_hub_download(repository, "model.safetensors"), "np") as weights:
        tokens = unit(weights.get_tensor(tensor))
    tokens = unit(tokens - tokens.mean(axis=0))
    vectors = np.zeros((len(nouns), tokens.shape[1]), np.float32)
    for row, noun in enumerate(nouns):
        # The plural is more surely the noun, and less often the start of a longer word.
        plural = f"{noun}s" if singular(f"{noun}s") == noun else noun
        for form, weight in ((noun, 1), (plural, 0.8)):
            ids = tokenizer.encode(before + form, add_special_tokens=False).ids
            vectors[row] += weight * tokens[ids[0]] * (len(ids) == 1)
    known = vectors.any(axis=1)
    vectors[known] = principal(unit(vectors[known]), vectors.shape[1], 0.25)
    return vectors


def principal(vectors: Floats, size: int, evenness: float) -> Floats:
    """Centred and cut to `size`. At an evenness of 0.5, every direction would count alike."""
    vectors = unit(vectors - vectors.mean(axis=0))
    variances, axes = np.linalg.eigh(vectors.T @ vectors)
    scales = np.maximum(variances[-size:], np.median(variances)) ** -evenness
    return unit(vectors @ axes[:, -size:] * scales)


def usage(nouns: Sequence[str], synonyms: set[tuple[str, str]]) -> dict[str, Floats]:
    views = [weight * token_vectors(nouns, *source) for *source, weight in SOURCES]
    kept = views[0].any(axis=1)
    first, *others = (view[kept] for view in views)
    for view in others:
        # A word that only the first model knows is filled in by ridge regression.
        known = view.any(axis=1)
        ridge = first[known].T @ first[known] + np.eye(first.shape[1], dtype=np.float32)
        view[~known] = first[~known] @ np.linalg.solve(ridge, first[known].T @ view[known])
    vectors = principal(np.hstack([first, *others]), DIMENSIONS, 0)
    own = dict(zip(np.array(nouns)[kept].tolist(), vectors, strict=True))
    near = {noun: [np.zeros(DIMENSIONS, np.float32)] for noun in own}
    for one, other in sorted(synonyms):
        if one in own and other in own:
            near[one].append(own[other])
            near[other].append(own[one])
    return {it: unit(own[it] + _PULL_OF_SYNONYMS * np.mean(near[it], axis=0)) for it in own}


def senses(noun: str, net: WordNet, table: Table) -> Iterator[tuple[int, float]]:
    """Each with how readily it comes to mind, up to 1. A card has only its own."""
    if find_card(noun):
        yield int(table.synsets[table.rows[key(noun)][0]]), 1
        return
    synsets = net.senses.get(noun, [])[:8]
    uses = [net.counts[noun, synset] + 2 / (1 + rank) for rank, synset in enumerate(synsets)]
    yield from ((it, (use / max(uses)) ** 0.3) for it, use in zip(synsets, uses, strict=True))


def wordnet_links(nouns: Sequence[str], net: WordNet, table: Table) -> Links:
    """By the shortest way through a shared ancestor, which counts for less if it is broad."""
    below = defaultdict(list)
    breadth: Counter[int] = Counter()
    for noun in nouns:
        for synset, readiness in senses(noun, net, table):
            for ancestor, steps in net.ancestors(synset).items():
                breadth[ancestor] += 1
                below[ancestor].append((readiness * _STEP**steps, noun))
    links: Links = {}
    broadest = max(breadth.values())
    for ancestor, members in below.items():
        narrowness = min(1, math.log(broadest / breadth[ancestor]) / 5)
        near = [(nearness, noun) for nearness, noun in members if nearness * narrowness > _WEAKEST]
        for (first, one), (second, other) in combinations(near, 2):
            strength = (first * second * narrowness - _WEAKEST) / (1 - _WEAKEST)
            if one != other and strength > links.get((one, other), 0.05):
                links[one, other] = strength
    return links


def suits_cards(pair: tuple[str, str], table: Table) -> bool:
    """The card "chair" is a seat, and no synonym of "president"."""
    if not any(map(find_card, pair)) or not all(key(noun) in table.rows for noun in pair):
        return True
    one, other = (table.vectors[table.rows[key(noun)][0]] for noun in pair)
    return bool(one @ other >= _SAME_SENSE)


def write(out: Path, vectors: Mapping[str, Floats], links: Links) -> None:
    keys = list(dict.fromkeys(map(key, [*vectors, *sorted({it for pair in links for it in pair})])))
    rows = {noun: row for row, noun in enumerate(keys)}
    strengths = {
        tuple(sorted(rows[key(noun)] for noun in pair)): round(SYNONYMS * strength)
        for pair, strength in links.items()
    }
    pairs = np.array(sorted(strengths))
    matrix = np.stack(list(vectors.values()))
    np.savez_compressed(
        out,
        version=VERSION,
        keys=np.frombuffer("\n".join(keys).encode(), np.uint8),
        vectors=np.round(15 * matrix / np.abs(matrix).max(1, keepdims=True)).astype(np.int8),
        starts=np.searchsorted(pairs[:, 0], range(len(keys) + 1)).astype(np.int32),
        linked=pairs[:, 1].astype(np.uint16),
        strengths=np.array([strengths[pair] for pair in sorted(strengths)], np.uint8),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--out", type=Path, default=USAGE)
    options = parser.parse_args()
    net, table = WordNet(options.wordnet), read_table()
    synonyms = {pair for pair in thesaurus() if suits_cards(pair, table)}
    entries = filter(None, map(lookup, filter(str.isalpha, net.senses)))
    common = {it.word for it in entries if it.zipf >= 3 and it.singular == it.word and not it.rude}
    nouns = sorted({*table.words, *common, *(noun for pair in synonyms for noun in pair)})
    kin = wordnet_links(nouns, net, table)
    links = {pair: _WORDNET_SHARE * strength for pair, strength in kin.items()}
    # The thesaurus is loose, so its word counts in full only where WordNet agrees.
    links |= {pair: 0.7 + 0.3 * kin.get(pair, 0) for pair in synonyms}
    vectors = usage(nouns, synonyms)
    write(options.out, vectors, links)
    megabytes = options.out.stat().st_size / 1e6
    print(f"{options.out}: {len(vectors)} vectors, {len(links)} links, {megabytes:.1f} MB")


if __name__ == "__main__":
    main()
