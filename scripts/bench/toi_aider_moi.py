#!/usr/bin/env python3
"""Measures Toi Aider Moi's cards through real audio.

`pace` times the host's telling of each Expert card in its own voice. `build` has synthetic
players grunt each card to the host's builder, and mend what it mishears with Wrong, in the demo's
room. `reply` times the builder on the virtual sound card, which needs Linux and PulseAudio.
`learn` has a forgetful family play its first two evenings, in the demo's room.
"""

import argparse
import json
import subprocess
import sys
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from scripts.bench.cave_family import Family
from scripts.bench.hearing_lab.games import Sitting
from scripts.bench.hearing_lab.room import at_level
from scripts.bench.hearing_lab.timing import time_replies
from voice.audio.samples import RATE_HZ
from voice.games.toi_aider_moi.box import designed_cards, find_card
from voice.games.toi_aider_moi.demo import Architect
from voice.games.toi_aider_moi.minds import new_game
from voice.games.toi_aider_moi.minds.architect import plan
from voice.games.toi_aider_moi.rules.deck import Card
from voice.games.toi_aider_moi.rules.intents import Next
from voice.games.toi_aider_moi.rules.lexicon import actions_of
from voice.protocol.actions import Gap, Say, StartTimer
from voice.protocol.events import Started
from voice.protocol.moves import play
from voice.protocol.setup import Setup
from voice.speaking.players import synthetic_player
from voice.speaking.speech import Speech
from voice.speaking.voices import open_voice

PLACING_S = 3.0  # for builders to place a block and say "next"
BUILDER = [sys.executable, "-m", "voice", "toi-aider-moi", "--host", "builder", "--no-intro"]
BUILDER += ["--card", "30", "--seed", "1", "--no-ticks", "--round-seconds", "3600"]


def against_the_clock(card: Card, host: str) -> Setup:
    return Setup("toi-aider-moi", "clock", host, level=card.level, card=card.number, intro=False)


def pace() -> None:
    times = []
    with closing(Speech(open_voice(), None)) as speech:
        for card in designed_cards():
            if card.level != "expert":
                continue
            game = new_game(against_the_clock(card, "architect"), Random(card.number))
            opening = game.step(Started())
            start = next(i for i, a in enumerate(opening) if isinstance(a, StartTimer))
            actions = opening[start:]
            for _ in range(len(card.construction) - 1):
                actions += play(game.moves(), Next())
            seconds = PLACING_S * len(card.construction)
            for action in actions:
                if isinstance(action, Say):
                    seconds += len(speech.render(action).result()) / RATE_HZ
                elif isinstance(action, Gap):
                    seconds += action.seconds
            times.append(seconds)
            print(f"card {card.number}: {seconds:.1f} s")
    print(f"Expert cards take {min(times):.0f} to {max(times):.0f} s (target: under 60)")


def build(folder: Path, numbers: list[int]) -> None:
    won = runs = mends = 0
    with Sitting(folder) as sitting:
        for number in numbers:
            architect = Architect(number)
            words = map(
                lambda _, a=architect: a.speak(sitting.host.stage.timer.seconds_left), range(1000)
            )
            setup = against_the_clock(find_card(number), "builder")
            sitting.play(setup, words, architect.notice, seed=number)
            (result,) = sitting.all("end", "result")
            print(f"card {number}: {result}, {architect.mended} steps mended", flush=True)
            won, runs = won + (result == "won"), runs + sitting.spoken
            mends += architect.mended
    print(f"{won} of {len(numbers)} built exactly and in time; {runs} runs, {mends} steps mended")


def learn(folder: Path) -> None:
    family, lexicons = Family(Random(1)), []
    for evening in (1, 2):
        family.begin_evening(moves_up=evening == 2)
        with Sitting(folder, longest_s=1800) as sitting:
            sitting.play(None, iter(family.speak, ""), family.notice, seed=evening)
        for entry in sitting.log:
            if entry["event"] in ("said", "heard"):
                print(f"{entry['t']:7.1f} {'>' * (entry['event'] == 'heard')}{entry['text']}")
        lexicons.append(sitting.all("lexicon", "sounds")[-1])
        cards = zip(sitting.all("card", "cards"), sitting.all("card", "result"), strict=True)
        print(
            f"Evening {evening}: {sitting.log[-1]['t'] / 60:.1f} minutes, {sitting.spoken} said, "
            f"{len(sitting.all('heard', 'text'))} heard, {family.words_to_first_block} words to "
            f"the first block, {len(lexicons[-1])} sounds, cards {list(cards)}",
            flush=True,
        )
    kept = len(lexicons[0].items() & lexicons[1].items())
    print(f"{kept} sounds unchanged; {family.slipped} slips in {family.recalled} recalls")


def reply(folder: Path, count: int = 24) -> None:
    log = folder / "log"
    subprocess.run([*BUILDER, "--typed", "--log", str(log)], input=b"", capture_output=True)
    entries = map(json.loads, log.read_text().splitlines())
    sounds = next(entry["sounds"] for entry in entries if entry["event"] == "lexicon")
    lexicon = {action: sound.upper() for sound, action in sounds.items()}
    steps = plan(find_card(30).construction, actions_of("expert"))
    runs = islice(cycle(run for step in steps for run in step.runs), count)
    clips = [
        at_level(synthetic_player(number).say(" ".join(map(lexicon.__getitem__, run))))
        for number, run in enumerate(runs)
    ]
    latencies_s = time_replies(BUILDER, [(clip, None) for clip in clips]).latencies_s
    print(f"Median reply: {1000 * median(latencies_s):.0f} ms ({len(latencies_s)} of {count} runs)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "measure", nargs="?", choices=["pace", "build", "reply", "learn"], help="default: all"
    )
    parser.add_argument("cards", nargs="*", type=int, help="to build; default: all thirty")
    options = parser.parse_args()
    with TemporaryDirectory() as home:
        if options.measure in (None, "pace"):
            pace()
        if options.measure in (None, "build"):
            build(Path(home), options.cards or [card.number for card in designed_cards()])
        if options.measure in (None, "reply"):
            reply(Path(home))
        if options.measure in (None, "learn"):
            learn(Path(home) / "family")
