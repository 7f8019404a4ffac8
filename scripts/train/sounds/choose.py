"""Chooses the 19 cards from the pool, by how a trial network confuses them."""

from itertools import combinations
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from scripts.train.sounds import corpus, voices
from voice.hearing.sounds.ear import Head, Matrix
from voice.hearing.sounds.phones import phones
from voice.hearing.sounds.search import best_run, spelled

JUDGES = ("flite:awb", "piper:john")  # kept out of the trial network's training
_FIXED = corpus.BOXED | corpus.CALLS
_ALL = {name: phones(ipa) for name, ipa in (_FIXED | corpus.POOL).items()}
_TAKES = 8


def confusions(table: Path) -> Matrix:
    """Row: the sound that was said. Column: its mean share of belief; the last is "no sound"."""
    rng = np.random.default_rng(0)
    spoken = [
        corpus.Example(voice, (name,), (), voices.say(voice, f"{name}{mark}", pace))
        for name in _ALL
        for voice in JUDGES
        for mark, pace in (("!", 0.7), (".", 1.0))
    ]
    head = Head(table)
    shares = {name: [] for name in _ALL}
    for example in corpus.encode(spoken * (_TAKES // 2), rng):
        if example.words:
            costs, _ = head(example.data.astype(np.float32))
            fits = [best_run(costs, [spelled((), way)], single=True)[0] for way in _ALL.values()]
            belief = np.exp(-np.array([*(fit.cost for fit in fits), 12]) / 2)
            shares[example.words[0]].append(belief / belief.sum())
    return np.array([np.mean(rows, axis=0) for rows in shares.values()])


def choose(table: Path) -> list[str]:
    matrix = confusions(table)
    names = list(_ALL)
    clash = matrix[:, :-1] + matrix[:, :-1].T
    np.fill_diagonal(clash, matrix[:, -1])
    for a, b in combinations(range(len(names)), 2):
        # People must tell them apart too.
        if Levenshtein.distance(_ALL[names[a]], _ALL[names[b]]) < 3:
            clash[[a, b], [b, a]] += 0.2
    kept = list(range(len(names)))
    while len(kept) > len(_FIXED) + 19:
        worst = max(kept[len(_FIXED) :], key=lambda n: clash[n, kept].sum())
        kept.remove(worst)
        rival = max(kept, key=lambda n: clash[worst, n])
        print(f"drop {names[worst]}: right {matrix[worst, worst]:.0%}, nearest {names[rival]}")
    for label, group in (("pool", range(len(names))), ("chosen", kept)):
        part = matrix[np.ix_(group, group)]
        print(f"{label}: {(part.sum() - part.trace()) / len(part):.1%} goes to a wrong sound")
    return [names[n] for n in kept[len(_FIXED) :]]
