"""Finds the run of sounds that fits an utterance best, and what it costs to believe in it.

A cost is in nats, against the best reading as any phonemes at all, so a perfect fit costs 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voice.hearing.sounds.ear import Matrix
from voice.hearing.sounds.phones import BLANK


@dataclass(frozen=True)
class Way:
    """One way to say one or more sounds, or a sentence, as a chain of states.

    Each state reads a column of the cost matrix. A frame stays in its state, moves to the next,
    or jumps over one to a state that is `jumpable`.
    """

    names: tuple[str, ...]
    columns: tuple[int, ...]
    jumpable: tuple[bool, ...]
    size: float  # in phonemes
    toll: float = 0.0  # paid on entry: less likely ways, and longer runs, cost more
    learned: bool = False  # from a player's take


@dataclass(frozen=True)
class Stretch:
    way: Way
    start: int  # frames
    end: int
    cost: float  # without the toll, and with the quiet after it


def spelled(names: tuple[str, ...], phones: Sequence[int], toll: float = 0.0) -> Way:
    """CTC's chain: a blank between phonemes, which only a doubled phoneme needs."""
    columns = [column for phone in phones for column in (phone, BLANK)][:-1]
    jumpable = [n > 1 and column not in (BLANK, columns[n - 2]) for n, column in enumerate(columns)]
    return Way(names, tuple(columns), tuple(jumpable), len(phones), toll)


def best_run(costs: Matrix, ways: Sequence[Way], *, single: bool = False) -> list[Stretch]:
    """Viterbi over one or more of `ways`. Empty if there are too few frames for any."""
    if not ways:
        return []
    columns = np.concatenate([way.columns for way in ways])
    jump_costs = np.where(np.concatenate([way.jumpable for way in ways]), 0, np.inf)[2:]
    lasts = np.cumsum([len(way.columns) for way in ways]) - 1
    firsts = np.concatenate([[0], lasts[:-1] + 1])
    tolls = np.array([way.toll for way in ways])
    states = np.arange(len(columns))

    # Only boundaries are traced back: each state carries the frame at which its way was entered.
    options = np.full((3, len(columns)), np.inf)
    totals = np.full(len(columns), np.inf)
    entered = np.zeros(len(columns), int)
    silent = np.concatenate([[0], np.cumsum(costs[:, BLANK])])  # nothing said before this frame
    said = [(np.inf, 0, 0, 0)]  # the best total with something said; its last way, start and end
    for frame, row in enumerate(costs):
        before = silent[frame] if single else min(silent[frame], said[-1][0])
        options[0] = totals
        options[1, 1:] = totals[:-1]
        options[1, firsts] = before + tolls
        options[2, 2:] = totals[:-2] + jump_costs
        moves = options.argmin(axis=0)
        totals = options[moves, states] + row[columns]
        entered = entered[states - moves]
        entered[firsts[moves[firsts] == 1]] = frame
        way = int(totals[lasts].argmin())
        total = float(totals[lasts[way]])
        ended = (total, way, int(entered[lasts[way]]), frame + 1)
        said.append(min(ended, (said[-1][0] + float(row[BLANK]), *said[-1][1:])))

    run: list[Stretch] = []
    total, way, start, end = said[-1]
    while np.isfinite(total):
        first = single or silent[start] <= said[start][0]
        before = 0.0 if first else said[start][0]
        run.insert(0, Stretch(ways[way], start, end, total - before - ways[way].toll))
        if first:
            break
        total, way, start, end = said[start]
    return run
