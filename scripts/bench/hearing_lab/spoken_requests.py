"""Commands, sentences and names, said in a real game and marked from its log.

"Stop" is said by people. The rest is said by two synthetic voices that training never heard, and
needs Debian's flite.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from scripts.bench.hearing_lab.pipelines import ENDLESS_ROUND
from scripts.bench.hearing_lab.scenes import Data
from scripts.train.sounds.voices import say
from voice.audio.samples import RATE_HZ, Samples, silence
from voice.words.sameness import is_secret

Game = Callable[[Sequence[str], Samples], list[dict[str, Any]]]
VOICES = ("piper:cori", "flite:rms")
_COMMANDS = {"Repeat.": "repeat", "Louder.": "louder", "Quieter.": "quieter", "Help.": "help"}
_SENTENCES = {  # and the intent, or the guess
    "What's the closest guess so far?": "toast_closest",
    "What are the hints?": "toast_hints",
    "How long have we got left?": "how_long",
    "Could you say that one more time?": "repeat",
    "What did you hear?": "what_heard",
    "What round is it?": "toast_round",
    "Is it a dolphin?": "dolphin",
    "How about a washing machine?": "washing machine",
    "I think it might be a volcano.": "volcano",
    "Maybe a birthday cake.": "birthday cake",
}
_NAMES = ("Maria", "Oliver", "Henry", "Isabel", "Marcus", "Natalie", "Victor", "Hannah")
_SPACING_S = 7.0


def measure(game: Game, data: Data) -> Iterator[tuple[str, list[bool]]]:
    stops = [clip.samples for clip in data.clips("commands") if clip.text == "stop"]
    commands = [(say(voice, text), it) for voice in VOICES for text, it in _COMMANDS.items()]
    for number, stop in enumerate(stops):
        commands += [(stop, "pause"), (say(VOICES[number % 2], "Carry on."), "resume")]
    sentences = [(say(voice, text), it) for voice in VOICES for text, it in _SENTENCES.items()]
    for name, said in (("Commands", commands), ("Whole sentences", sentences)):
        log = game(ENDLESS_ROUND, _track([samples for samples, _ in said], data))
        yield name, [_was_heard(log, place, meant) for place, (_, meant) in enumerate(said)]
    marks = []
    for number in range(0, len(_NAMES), 4):
        names = _NAMES[number : number + 4]
        for voice in VOICES:
            said = say(voice, f"{', '.join(names[:-1])} and {names[-1]}.")
            log = game(["french-toast", "--mode", "turns"], _track([said], data))
            heard = " ".join(it["text"] for it in log if it["event"] == "heard").split()
            marks += [any(is_secret(word, name) for word in heard) for name in names]
    yield "Names", marks


def _track(said: Sequence[Samples], data: Data) -> Samples:
    track = silence(_SPACING_S * (len(said) + 1))
    for place, samples in enumerate(said):
        sound = data.party_room(samples, str(place))
        track[round(_SPACING_S * (place + 1) * RATE_HZ) :][: len(sound)] += sound
    return track + np.float32(1e-4) * np.random.default_rng(0).standard_normal(len(track), "f4")


def _was_heard(log: Sequence[dict[str, Any]], place: int, meant: str) -> bool:
    return any(
        it["intent"] == meant or (it["intent"] == "guess" and is_secret(it["text"], meant))
        for it in log
        if it["event"] == "heard" and int(it["t"] / _SPACING_S) == place + 1
    )
