"""Synthetic voices say what the recordings lack: everyday nouns, requests, talk, names and numbers.

The nouns come from the dictionary, and never from a deck. The host's own voice is left out, and so
are the voices that the hearing benchmark uses.
"""

import re
from collections.abc import Iterator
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
from voice.words.phrases import phrase_table
from voice.words.sounds import sound_cards
from voice.words.templates import Choice, Slot, Template
from voice.words.tokens import spell_digits

_NOUNS, _PHRASES, _SENTENCES = 3000, 900, 4500
_NAMES = (  # noqa: SIM905
    "ana ben chloe dan emma liam noah olivia mia leo sam max zoe jack lucy tom kate harry sophie "
    "james grace oscar ruby theo ella finn ivy luke nina omar priya ravi mei yuki carlos sofia "
    "diego fatima ali hassan aisha ivan olga pierre marie hans greta kofi amara mum mom dad "
    "grandma grandpa granny nana daddy mummy david sarah michael rachel peter laura george alice"
).split()  # fmt: skip
_FRAMES = (
    *("is it a {text}", "a {text}", "the {text}", "how about {text}", "what about a {text}"),
    *("maybe {text}", "i think it's a {text}", "um {text}", "{text} {text}", "i'm {name}"),
    *("{name}", "{name}", "{name} and {name}", "{name} {name} and {name}", "my name is {name}"),
    *("{number}", "{number} seconds", "{number} minutes", "{sound}", "{sound} {sound}"),
)
_SHORT = (  # noqa: SIM905
    "yes,no,yeah,nope,okay,ready,stop,pause,help,repeat,go,wait,skip,done,louder,slower,quit,"
    "carry on,goodnight,french toast,the caveman game,toi aider moi,teams,turns,easy,hint,same"
).split(",")  # fmt: skip
# Said alone, these would otherwise come out as the nearest noun.
CRIES = (  # noqa: SIM905
    "um,um,uh,er,hmm,oh,ooh,ah,aha,wow,yay,oops,huh,hey,ha ha ha,oh no,come on,well,so,nice"
).split(",")  # fmt: skip


def synthesise(work: Path) -> None:
    if (work / "synthetic.tsv").exists():
        return
    rng, rows, parts, end = Random(0), [], [], 0
    for text in list(_texts(rng)):  # a fault in the texts then shows at once
        if any(map(is_unseen_word, text.split())) or not 0 < len(text.split()) <= 12:
            continue
        voice, samples = _spoken(text, rng)
        parts.append((samples * (20000 / np.abs(samples).max())).astype(np.int16))
        start, end = end, end + len(samples)
        times = {"start_s": f"{start / RATE_HZ:.5f}", "end_s": f"{end / RATE_HZ:.5f}"}
        rows.append({**times, "text": text, "speaker": voice})
    save_whole(work / "synthetic.npy", np.concatenate(parts))
    write_rows(work / "synthetic.tsv", rows)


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
        return rng.choice({"name": _NAMES, "sound": sounds}.get(slot, common_nouns(_NOUNS)))

    def sentence(template: Template) -> str:
        def piece(part: str | Slot | Choice) -> str:
            if isinstance(part, Choice):
                return sentence(rng.choice(part.options))
            return part if isinstance(part, str) else filled(part.name)

        return " ".join(filter(None, map(piece, template)))

    yield from common_nouns(_NOUNS)
    yield from _SHORT * 4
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
