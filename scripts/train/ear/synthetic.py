"""Synthetic voices say what the recordings lack: everyday nouns, requests, talk, names and numbers.

The nouns come from the dictionary, and never from a deck. The benchmarks' voices are left out, and
the host's own is only there to leak into the microphone.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from random import Random

import numpy as np

from scripts.sentences import draw
from scripts.train.ear.recordings import save_whole, write_rows
from scripts.train.ear.set_aside import is_unseen_word
from scripts.train.intents.examples import sayings
from scripts.train.sounds.voices import ACCENTS, VARIANTS, say, trimmed
from voice.audio.samples import RATE_HZ, Samples
from voice.speaking import takes, vits
from voice.understanding.classifier import MEANING
from voice.words.dictionary import common_nouns
from voice.words.first_names import first_names
from voice.words.lines import wordings
from voice.words.phrases import phrase_table
from voice.words.sounds import sound_cards
from voice.words.tokens import normalise, spell_digits

_NOUNS, _PHRASES, _SENTENCES, _INTRODUCTIONS, _HOST_LINES = 3000, 2500, 9000, 2500, 80
_FRAMES = (
    *("is it a {text}", "a {text}", "the {text}", "how about {text}", "what about a {text}"),
    *("maybe {text}", "i think it's a {text}", "um {text}", "{text} {text}", "i'm {name}"),
    *("{name}", "{name}", "{name} and {name}", "{name} {name} and {name}", "my name is {name}"),
    *("{number}", "{number} seconds", "{number} minutes", "{sound}", "{sound} {sound}"),
)
_OPENINGS = ("", "", "", "it's ", "we're ", "we've got ", "me i'm ", "there's ")
_BEFORE_A_PAUSE = (  # noqa: SIM905
    "yes,yes,yeah,yep,yup,no,no,nope,nah,okay,right,sorry,oh,ooh,well,wait,hang on,actually,sure"
).split(",")  # fmt: skip
_SHORT = (  # noqa: SIM905
    "yes,no,yeah,nope,okay,ready,stop,pause,help,repeat,go,wait,skip,done,louder,slower,quit,"
    "carry on,goodnight,french toast,the caveman game,toi aider moi,teams,turns,easy,hint,same"
).split(",")  # fmt: skip
# Said alone, these would otherwise come out as the nearest noun.
CRIES = (  # noqa: SIM905
    "um,um,uh,er,hmm,oh,ooh,ah,aha,wow,yay,oops,huh,hey,ha ha ha,oh no,come on,well,so,nice"
).split(",")  # fmt: skip


def synthesise(work: Path) -> None:
    for name, source in (("synthetic", _words), ("requests", _sentences)):
        if not (work / f"{name}.tsv").exists():
            rng = Random(0)
            # A list, so that a fault in the texts shows at once.
            texts = [it for it in source(rng) if _is_wanted(normalise(it).split())]
            _record(work / name, ((it, *_spoken(it, rng)) for it in texts))
    if not (work / "host.tsv").exists():
        lines = sorted(it for ways in wordings("french_toast").values() for it in ways)
        texts = Random(0).sample([it for it in lines if "{" not in it], _HOST_LINES)
        _record(work / "host", ((it, "host", say("piper:kristin", it)) for it in texts))


def _is_wanted(words: list[str]) -> bool:
    return 0 < len(words) <= 12 and not any(map(is_unseen_word, words))


def _record(stem: Path, said: Iterable[tuple[str, str, Samples]]) -> None:
    rows, parts, end = [], [], 0
    for text, voice, samples in said:
        parts.append((samples * (20000 / np.abs(samples).max())).astype(np.int16))
        start, end = end, end + len(samples)
        times = {"start_s": f"{start / RATE_HZ:.5f}", "end_s": f"{end / RATE_HZ:.5f}"}
        rows.append({**times, "text": text, "speaker": voice})
    save_whole(stem.with_suffix(".npy"), np.concatenate(parts))
    write_rows(stem.with_suffix(".tsv"), rows)


def _words(rng: Random) -> list[str]:
    return [*common_nouns(_NOUNS), *_SHORT * 4, *first_names(), *CRIES * 10]


def _sentences(rng: Random) -> Iterator[str]:
    table, names = phrase_table(), [*first_names()]
    groups = [*table.intents.values(), *(it for g in table.keywords.values() for it in g.values())]
    groups = list(filter(None, groups))  # some intents have only examples

    def filled(slot: str) -> str:
        if slot == "number":
            return spell_digits(str(rng.choice([rng.randint(1, 12), 5 * rng.randint(1, 24)])))
        sounds = [card.name for card in sound_cards()]
        return rng.choice({"name": names, "sound": sounds}.get(slot, common_nouns(_NOUNS)))

    for _ in range(_INTRODUCTIONS):
        *others, last = rng.sample(names, rng.randint(2, 4))
        yield f"{rng.choice(_OPENINGS)}{rng.choice((' ', ', ', ', ')).join(others)} and {last}"
    for _ in range(_PHRASES):
        if rng.random() < 0.65:
            yield draw(rng.choice(rng.choice(groups)), rng, filled)
        else:
            words = rng.choice(_FRAMES).split()
            yield " ".join(filled(it[1:-1]) if it.startswith("{") else it for it in words)
    for text in _table_talk(rng):
        yield f"{rng.choice(_BEFORE_A_PAUSE)}, {text}" if rng.random() < 0.25 else text


def _table_talk(rng: Random) -> Iterator[str]:
    """The classifier's examples teach the ear how people speak at a game."""
    lines = [(labels[MEANING], it) for _ in range(4) for labels, it in sayings(rng)]
    # Some meanings have thousands of lines, and are not said so much more often.
    counts = Counter(meaning for meaning, _ in lines)
    weights = [counts[meaning] ** -0.45 for meaning, _ in lines]
    for _, said in rng.choices(lines, weights, k=_SENTENCES):
        parts = (
            rng.choice(common_nouns(_NOUNS)) if tag == "noun" else " ".join(it for it, _ in run)
            for tag, run in groupby(said, key=lambda it: it[1])
        )
        text = re.sub(r"\ban (?=[^aeiouh])", "a ", " ".join(parts))
        if re.fullmatch(r"[a-z' ]+", text):
            yield re.sub(r"\ba (?=[aeio])", "an ", text)


def _spoken(text: str, rng: Random) -> tuple[str, Samples]:
    pick, pace = rng.random(), rng.uniform(0.9, 1.15)
    said = text.replace("toi aider moi", "twah ay day mwah")
    if pick < (0.3 if " " in text else 0.45):
        voice = rng.choice(("piper-john", "piper-ljspeech"))
        model = vits.load(voice)
        if " " in text:
            return voice, trimmed(model.sound(model.phonemes(said + rng.choice(".?!")), pace=pace))
        return voice, trimmed(takes.perform(model, said, rng.randrange(3), pace))
    if pick < (0.75 if " " in text else 0.92):
        voice = f"flite:{rng.choice(('slt', 'awb', 'kal16'))}"
    else:
        voice = f"espeak:{rng.choice(ACCENTS)}+{rng.choice(VARIANTS)}"
    return voice, say(voice, said, pace)
