"""Plays a long evening of both games, and compares its end with its start.

    .venv/bin/python -m scripts.bench.soak [--hours 2]

One host runs the real pipeline in the demo's room, as fast as it can. The players' synthetic voices
are made in another process, so the memory is the host's alone. After the first game and at the end,
they make the same guesses; a reply's latency is the wait for silence plus the wall time that
decoding, judging and rendering took. Replies that queue behind other speech are not timed. Linux
only, since memory is read from /proc.
"""

import argparse
import os
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory

from scripts.bench.hearing_lab.games import Entry, Sitting, speak
from voice.games.french_toast.box import deck
from voice.hearing.utterances import FRAME_S, PAUSE_FRAMES
from voice.protocol.setup import Setup

_TOAST = "Let's play French Toast together with the easy words."
_TEAMS = "Let's play French Toast in teams with the easy words."
_BLOCKS = "Let's play the caveman game against the clock, and you be the referee."
_THINK_TURNS = 18  # between guesses, each 0.4 s
Words = Iterator[str | None]


def memory_mb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


class Family:
    def __init__(self, sitting: Sitting, seconds: float) -> None:
        self.marks: list[dict[str, float]] = []
        self._sitting, self._seconds, self._rng = sitting, seconds, Random(0)
        self._nouns = [card.word for card in deck("advanced")]
        self._replies: list[tuple[float, float]] = []  # latency and memory
        self._playing = ""
        self._guessed_s: float | None = None

    def notice(self, entry: Entry) -> None:
        if entry["event"] == "end":
            print(f"{entry['t'] / 60:3.0f} min, {memory_mb():.0f} MB: {self._playing}", flush=True)
            self._playing = ""
        elif entry["event"] == "game":
            self._playing = f"{entry['game']} {entry['mode']}"
        elif entry["event"] == "said" and entry["t"] == self._guessed_s:
            work_s = time.perf_counter() - self._sitting.block_began
            self._replies.append((1000 * (PAUSE_FRAMES * FRAME_S + work_s), memory_mb()))
        guessed = entry["event"] == "heard" and entry["intent"] == "guess"
        self._guessed_s = entry["t"] if guessed else None

    def evening(self) -> Words:
        yield from self._play(brisk=False)
        yield from self._measure()
        for request in cycle((_BLOCKS, _TOAST, _TEAMS)):
            if self._sitting.host.stage.now_s >= self._seconds:
                break
            yield from self._start(request)
            yield from self._play(brisk=False)
        yield from self._measure()

    def _measure(self) -> Words:
        mark = {"Memory between games, MB": memory_mb()}
        yield from self._start(_TOAST)
        self._replies.clear()
        yield from self._play(brisk=True)
        mark["Memory in play, MB"] = median(memory for _, memory in self._replies)
        mark["Median latency, ms"] = median(latency for latency, _ in self._replies)
        mark["Mean latency, ms"] = mean(latency for latency, _ in self._replies)
        print(f"Timed {len(self._replies)} replies.")
        self.marks.append(mark)

    def _start(self, request: str) -> Words:
        while not self._playing:
            yield f"Toastmaster! {request}"

    def _play(self, brisk: bool) -> Words:
        host = self._sitting.host
        guesses = cycle(self._nouns if brisk else self._rng.sample(self._nouns, 100))
        while self._playing:
            intents = host.listen.intents
            if host.stage.paused:
                yield "Carry on."
            elif "cave_another" in intents:
                yield "No, thank you."
            elif "cave_matches" in intents:
                yield "Yes, it is."
            elif "bati" in intents:
                yield from [None] * 100
                yield "OOGA BOOGA BATI"
            elif "ready" in intents:
                yield "We're ready."
            elif (host.stage.timer.seconds_left or 0) > 2:
                yield f"{next(guesses)}!"
                yield from [None] * (0 if brisk else _THINK_TURNS)
            elif "toast_pass" in intents:
                yield "We pass."
            else:
                yield "Skip the rules." if "skip" in intents else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--hours", type=float, default=2)
    seconds = parser.parse_args().hours * 3600
    with (
        ProcessPoolExecutor(1, get_context("spawn")) as players,
        TemporaryDirectory() as home,
        Sitting(Path(home), seconds + 1800, lambda *a: players.submit(speak, *a).result()) as table,
    ):
        family = Family(table, seconds)
        first = Setup("french-toast", "coop", "alien", teach=False)
        table.play(first, family.evening(), family.notice)
    print("Games:", dict(Counter(table.all("game", "game"))))
    print(len(table.all("heard", "text")), "things heard; faults:", table.all("fault", "name"))
    if len(family.marks) < 2:
        raise SystemExit(f"The evening got stuck: {table.log[-10:]}")
    for name, before in family.marks[0].items():
        after = family.marks[1][name]
        print(f"{name}: {before:.0f}, then {after:.0f} ({after / before - 1:+.1%})")


if __name__ == "__main__":
    main()
