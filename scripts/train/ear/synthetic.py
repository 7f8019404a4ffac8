"""Synthetic voices say what the recordings lack: everyday nouns, requests, talk, names and numbers.

The nouns come from the dictionary, and never from a deck. The benchmarks' voices are left out, and
the host's own is only there to leak into the microphone.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from random import Random

import numpy as np

from scripts.train.ear.recordings import save_whole, write_rows
from scripts.train.ear.set_aside import is_unseen_word
from scripts.train.intents.examples import sayings
from scripts.train.sounds.voices import ACCENTS, VARIANTS, say, trimmed
from voice.audio.samples import RATE_HZ, Samples
from voice.speaking import takes, vits
from voice.words.dictionary import common_nouns
from voice.words.first_names import first_names
from voice.words.lines import wordings
from voice.words.phrases import phrase_table
from voice.words.sounds import sound_cards
from voice.words.templates import Choice, Slot, Template
from voice.words.tokens import spell_digits

_NOUNS, _PHRASES, _SENTENCES, _INTRODUCTIONS, _HOST_LINES = 3000, 600, 2200, 300, 80
_FRAMES = (
    *("is it a {text}", "a {text}", "the {text}", "how about {text}", "what about a {text}"),
    *("maybe {text}", "i think it's a {text}", "um {text}", "{text} {text}", "i'm {name}"),
    *("{name}", "{name}", "{name} and {name}", "{name} {name} and {name}", "my name is {name}"),
    *("{number}", "{number} seconds", "{number} minutes", "{sound}", "{sound} {sound}"),
)
_OPENINGS = ("", "", "", "it's ", "we're ", "we've got ", "me i'm ", "there's ")
_SHORT = (  # noqa: SIM905
    "yes,no,yeah,nope,okay,ready,stop,pause,help,repeat,go,wait,skip,done,louder,slower,quit,"
    "carry on,goodnight,french toast,the caveman game,toi aider moi,teams,turns,easy,hint,same"
).split(",")  # fmt: skip
# Said alone, these would otherwise come out as the nearest noun.
CRIES = (  # noqa: SIM905
    "um,um,uh,er,hmm,oh,ooh,ah,aha,wow,yay,oops,huh,hey,ha ha ha,oh no,come on,well,so,nice"
).split(",")  # fmt: skip


def synthesise(work: Path) -> None:
    rng = Random(0)
    if not (work / "synthetic.tsv").exists():
        # A list, so that a fault in the texts shows at once.
        texts = [it for it in _texts(rng) if not any(map(is_unseen_word, it.split()))]
        said = ((it, *_spoken(it, rng)) for it in texts if 0 < len(it.split()) <= 12)
        _record(work / "synthetic", said)
    if not (work / "host.tsv").exists():
        lines = sorted(it for ways in wordings("french_toast").values() for it in ways)
        texts = Random(0).sample([it for it in lines if "{" not in it], _HOST_LINES)
        _record(work / "host", ((it, "host", say("piper:kristin", it)) for it in texts))


def _record(stem: Path, said: Iterable[tuple[str, str, Samples]]) -> None:
    rows, parts, end = [], [], 0
    for text, voice, samples in said:
        parts.append((samples * (20000 / np.abs(samples).max())).astype(np.int16))
        start, end = end, end + len(samples)
        times = {"start_s": f"{start / RATE_HZ:.5f}", "end_s": f"{end / RATE_HZ:.5f}"}
        rows.append({**times, "text": text, "speaker": voice})
    save_whole(stem.with_suffix(".npy"), np.concatenate(parts))
    write_rows(stem.with_suffix(".tsv"), rows)


def _texts(rng: Random) -> Iterator[str]:
    table = phrase_table()
    groups = [*table.intents.values(), *(it for g in table.keywords.values() for it in g.values())]
    groups = list(filter(None, groups))  # some intents have only examples

    def filled(slot: str) -> str:
        if slot in table.keywords:
            return sentence(rng.choice(rng.choice(list(table.keywords[slot].values()))))
        if slot == "number":
            return spell_digits(str(rng.choice([rng.randint(1, 12), 5 * rng.randint(1, 24)])))
        sounds = [card.name for card in sound_cards()]
        return rng.choice({"name": first_names(), "sound": sounds}.get(slot, common_nouns(_NOUNS)))

    def sentence(template: Template) -> str:
        def piece(part: str | Slot | Choice) -> str:
            if isinstance(part, Choice):
                return sentence(rng.choice(part.options))
            return part if isinstance(part, str) else filled(part.name)

        return " ".join(filter(None, map(piece, template)))

    yield from common_nouns(_NOUNS)
    yield from _SHORT * 4
    yield from first_names()
    for _ in range(_INTRODUCTIONS):
        *others, last = rng.sample(first_names(), rng.randint(2, 4))
        yield f"{rng.choice(_OPENINGS)}{' '.join(others)} and {last}"
    yield from CRIES * 10
    for _ in range(_PHRASES):
        if rng.random() < 0.65:
            yield sentence(rng.choice(rng.choice(groups)))
        else:
            words = rng.choice(_FRAMES).split()
            yield " ".join(filled(it[1:-1]) if it.startswith("{") else it for it in words)
    yield from rng.sample(list(_table_talk(rng)), _SENTENCES)


def _table_talk(rng: Random) -> Iterator[str]:
    """The classifier's examples teach the ear how people speak at a game."""
    for said in sayings(rng):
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
    if pick < 0.45:
        voice = rng.choice(("piper-john", "piper-ljspeech"))
        model = vits.load(voice)
        if " " in text:
            return voice, trimmed(model.sound(model.phonemes(said + rng.choice(".?!")), pace=pace))
        return voice, trimmed(takes.perform(model, said, rng.randrange(3), pace))
    if pick < 0.92:
        voice = f"flite:{rng.choice(('slt', 'awb', 'kal16'))}"
    else:
        voice = f"espeak:{rng.choice(ACCENTS)}+{rng.choice(VARIANTS)}"
    return voice, say(voice, said, pace)
