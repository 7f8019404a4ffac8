"""Measures hearing and latency, for the product and for the stock pipeline, in one table.

    .venv/bin/python -m scripts.bench.hearing [--clips 200] [--rows clean,party] [--engine vosk]

Run it on a quiet machine. The latency rows need Linux and PulseAudio, which scripts/test installs.
"""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from scripts.bench import speaking
from scripts.bench.hearing_lab import room, scenes, timing
from scripts.bench.hearing_lab.scenes import MAIN_SPEAKER, Clip, Data
from scripts.bench.hearing_lab.stock import Stock
from voice.app.choices import Hearing
from voice.app.engines import open_recogniser
from voice.app.listening import guessing
from voice.audio.samples import RATE_HZ, Samples, silence, write_audio
from voice.games.french_toast.rules.cards import deck
from voice.games.french_toast.rules.winning import wins
from voice.hearing.offline import hear_samples
from voice.protocol.actions import Action, Gap, StartTimer
from voice.protocol.events import Heard
from voice.speaking.speech import Speech
from voice.speaking.voices import open_voice
from voice.words.dictionary import common_nouns, pronunciations
from voice.words.sameness import is_secret

ROWS = "clean,party,levels,children,false-wins,wins,echo,phantoms,own-voice,latency,voice"
Row = tuple[str, str]
Timed = list[tuple[float, Heard]]
_VOWELS = "aAVoWReEiIYOQuU"


class Product:
    def __init__(self, hearing: Hearing, speech: Speech) -> None:
        self._recogniser, self._speech = open_recogniser(hearing), speech
        self.command = [sys.executable, "-m", "voice", "french-toast", "--no-intro", "--no-ticks"]
        self.command += ["--secret", "xylophone", "--round-seconds", "3600"]
        for name, value in vars(hearing).items():
            self.command += [f"--{name.replace('_', '-')}", str(value)] if value else []

    def hear(self, samples: Samples) -> list[Heard]:
        events = hear_samples(samples, self._recogniser, guessing())
        return [event for event in events if isinstance(event, Heard)]

    def play(self, script: Sequence[Action], microphone: Samples) -> Timed:
        events = room.listen(self._speech, self._recogniser, script, microphone)
        return [(time_s, event) for time_s, event in events if isinstance(event, Heard)]

    def wins(self, clip: Clip) -> bool:
        with TemporaryDirectory() as folder:
            microphone, log = Path(folder, "in.wav"), Path(folder, "log")
            write_audio(microphone, scenes.one_after_another([clip])[0])
            files = ["--secret", clip.text, "--mic-file", str(microphone), "--log", str(log)]
            environment = os.environ | {"TOASTMASTER_HOME": folder}
            subprocess.run(
                [*self.command, *files], env=environment, capture_output=True, check=True
            )
            return any(json.loads(it).get("result") == "won" for it in log.read_text().splitlines())

    def replies(self, words: list[str]) -> Iterator[speaking.Reply]:
        return speaking.replies(words, None, "plain", 0)


class Baseline:
    command = (sys.executable, "-m", "scripts.bench.hearing_lab.stock")
    replies = staticmethod(speaking.stock_replies)

    def __init__(self) -> None:
        self._stock = Stock()

    def hear(self, samples: Samples) -> list[Heard]:
        return [heard for _, heard in self.play((), samples)]

    def wins(self, clip: Clip) -> bool:
        return is_right(self.hear(scenes.one_after_another([clip])[0]), clip.text)

    def play(self, script: Sequence[Action], microphone: Samples) -> Timed:
        return [(time_s, Heard("guess", text)) for time_s, text in self._stock.listen(microphone)]


def is_right(heard: Sequence[Heard], label: str) -> bool:
    """The noun, and no other guess beside it."""
    guesses = [it.text for it in heard if it.intent == "guess"]
    return bool(guesses) and all(is_secret(guess, label) for guess in guesses)


def rhyme(word: str) -> str:
    sounds = pronunciations(word)[0]
    return sounds.lstrip("".join(set(sounds) - set(_VOWELS)))


@cache
def rhymes_of(word: str) -> list[str]:
    ending = rhyme(word)
    return [
        noun for noun in common_nouns(3000) if rhyme(noun) == ending and not is_secret(word, noun)
    ]


def percent(marks: Sequence[bool]) -> str:
    return f"{100 * np.mean(marks):.0f}%" if len(marks) else "none"


class Bench:
    def __init__(
        self, pipeline: Product | Baseline, speech: Speech, options: argparse.Namespace
    ) -> None:
        self._pipeline, self._speech, self._options = pipeline, speech, options
        self._data = Data(options.shared, options.seed)
        self._adults = self._data.clips("adults", options.clips)
        self._few = self._adults[: options.few]
        self._heard: dict[str, list[list[Heard]]] = {}

    def clean(self) -> Iterator[Row]:
        yield "Adults' nouns right, clean", self._by_speaker(self._adults, self._in("clean"))

    def party(self) -> Iterator[Row]:
        yield "The same in the party room", self._by_speaker(self._adults, self._in("party"))

    def levels(self) -> Iterator[Row]:
        peaks = scenes.LEVELS_DB * len(self._adults)
        heard = [
            self._pipeline.hear(scenes.at_peak(clip.samples, peak_db))
            for clip, peak_db in zip(self._adults, peaks, strict=False)
        ]
        yield "The same, from very quiet to hard clipping", self._by_speaker(self._adults, heard)

    def children(self) -> Iterator[Row]:
        clips = self._data.clips("children", self._options.clips)
        yield (
            "Children",
            percent(self._marks(clips, [self._pipeline.hear(c.samples) for c in clips])),
        )

    def false_wins(self) -> Iterator[Row]:
        cards = [card.word for card in (*deck("basic"), *deck("advanced"))]
        for scene in ("clean", "party"):
            rng = Random(self._options.seed)
            spoken = list(zip(self._adults, self._in(scene), strict=True))
            rhyming = [(heard, noun) for clip, heard in spoken for noun in rhymes_of(clip.text)]
            others = [(h, noun) for c, h in spoken for noun in cards if not is_secret(c.text, noun)]
            rates = [
                1000 * np.mean([any(wins(it, noun) for it in heard) for heard, noun in pairs])
                for pairs in (rhyming, rng.sample(others, min(len(others), 20_000)))
            ]
            mixed = f"{0.2 * rates[0] + 0.8 * rates[1]:.1f} (rhymes alone: {rates[0]:.1f})"
            yield f"False wins in 1,000 wrong guesses, a fifth of them rhymes: {scene}", mixed

    def wins(self) -> Iterator[Row]:
        clips = self._adults[:10]
        won = sum(self._pipeline.wins(clip) for clip in clips)
        yield "Games won by saying the secret once", f"{won} of {len(clips)}"

    def echo(self) -> Iterator[Row]:
        rng = Random(self._options.seed)
        ticks: list[Action] = [room.OPENING]
        ticks += [action for n in range(20) for action in (StartTimer(30, n), Gap(30))]
        quiet = self._over(lambda seconds: [room.OPENING])
        ticking = self._over(lambda seconds: ticks[: 3 + 2 * int(seconds / 30)])
        talking = self._over(lambda seconds: scenes.host_lines(rng, int(seconds / 2)))
        loss = f"{quiet - ticking:.0f} / {quiet - talking:.0f} points, from {quiet:.0f}%"
        yield "Loss while the timer ticks / while the host talks", loss

    def phantoms(self) -> Iterator[Row]:
        noises = [silence(30), room.hiss(30 * RATE_HZ)]
        noises += self._data.backgrounds("music", "human_laugh", "human_party", "crowd")
        rates = []
        for sounds in (noises, self._data.backgrounds("talk")):
            count = sum(it.intent == "guess" for each in sounds for it in self._pipeline.hear(each))
            rates.append(f"{count / (sum(map(len, sounds)) / RATE_HZ / 60):.1f}")
        yield "Phantom guesses a minute: silence, music, laughter / talk", " / ".join(rates)

    def own_voice(self) -> Iterator[Row]:
        rng, counts, lines = Random(self._options.seed), [], 0
        words = [card.word for card in deck("basic")]
        for overdrive in (0.0, 4.0):
            counts.append(0)
            for path in self._data.echo_paths(overdrive):
                script = [*scenes.host_lines(rng, 5), *scenes.host_replies(rng, words, 15)]
                played = room.host_sound(self._speech, script, 70)
                microphone = path.echo(played) + room.hiss(len(played))
                heard = self._pipeline.play(script, microphone)
                counts[-1] += len(heard)
                if heard and self._options.misses:
                    print(f"own voice: {[(t, it.text) for t, it in heard]}", file=sys.stderr)
                lines += sum(not isinstance(action, Gap) for action in script)
        figure = f"{counts[0]} / {counts[1]}, of {lines // 2} lines each"
        yield "The host's lines taken as a guess or command: clean / distorting speaker", figure

    def latency(self) -> Iterator[Row]:
        clips = [room.at_level(clip.samples) for clip in self._adults[: self._options.timed]]
        timing.time_replies(self._pipeline.command, [])  # so that the next start is a warm one
        timed = timing.time_replies(self._pipeline.command, clips)
        median, p90 = 1000 * np.percentile(timed.latencies_s, [50, 90])
        answered = f"{len(timed.latencies_s)} of {len(clips)} answered"
        yield "Reply latency: median / p90", f"{median:.0f} / {p90:.0f} ms ({answered})"
        figure = f"{timed.start_s:.1f} s / {timed.peak_bytes / 1e9:.2f} GB"
        yield "Warm start to first word / peak memory", figure

    def voice(self) -> Iterator[Row]:
        words = speaking.draw_words(self._options.shared, self._options.few, self._options.seed)
        judge = speaking.Judge(30, 2)
        heard = [judge.transcribe(samples) for samples, _ in self._pipeline.replies(words)]
        yield "The host's one-word replies understood", percent(list(map(is_secret, heard, words)))

    def _in(self, scene: str) -> list[list[Heard]]:
        if scene not in self._heard:
            self._heard[scene] = [
                self._pipeline.hear(self._data.in_party(c) if scene == "party" else c.samples)
                for c in self._adults
            ]
        return self._heard[scene]

    def _marks(self, clips: Sequence[Clip], heard: Sequence[Sequence[Heard]]) -> list[bool]:
        marks = [is_right(each, clip.text) for clip, each in zip(clips, heard, strict=True)]
        for clip, each, mark in zip(clips, heard, marks, strict=True):
            if self._options.misses and not mark:
                print(f"{clip.text}: {[it.text for it in each]}", file=sys.stderr)
        return marks

    def _by_speaker(self, clips: Sequence[Clip], heard: Sequence[Sequence[Heard]]) -> str:
        marks = np.array(self._marks(clips, heard))
        main = np.array([clip.speaker == MAIN_SPEAKER for clip in clips])
        apart = f"main speaker {percent(marks[main])}, others {percent(marks[~main])}"
        return f"{percent(marks)} ({apart})"

    def _over(self, script_for: Callable[[float], list[Action]]) -> float:
        """Percent of nouns right over the host's sound, a share of them on each echo path."""
        paths, marks = self._data.echo_paths(), []
        for place, path in enumerate(paths):
            clips = self._few[place :: len(paths)]
            players, starts = scenes.one_after_another(clips)
            script = script_for(len(players) / RATE_HZ)
            played = room.host_sound(self._speech, script, len(players) / RATE_HZ)
            heard = self._pipeline.play(script, players + path.echo(played))
            marks += self._marks(
                clips, [[h for t, h in heard if 0 < t - s <= scenes.SPACING_S] for s in starts]
            )
        return 100 * float(np.mean(marks))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--shared", type=Path, default=Path("../shared"), help="the data folder")
    parser.add_argument("--rows", default=ROWS, help=f"some of {ROWS}")
    parser.add_argument("--clips", type=int, help="clips for each row of nouns; default all")
    parser.add_argument("--few", type=int, default=60, help="clips for the echo and voice rows")
    parser.add_argument("--timed", type=int, default=30, help="clips for the latency row")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--engine", choices=["whisper", "vosk"])
    parser.add_argument("--vosk-model", type=Path)
    parser.add_argument("--whisper-model", choices=["small", "base", "tiny"])
    parser.add_argument("--no-stock", action="store_true", help="measure only the product")
    parser.add_argument("--misses", action="store_true", help="list them on standard error")
    options = parser.parse_args()
    if unknown := set(options.rows.split(",")) - set(ROWS.split(",")):
        parser.error(f"no such row: {', '.join(sorted(unknown))}")
    hearing = Hearing(options.engine, options.vosk_model, options.whisper_model)
    with closing(Speech(open_voice(), None)) as speech:
        pipelines = [Product(hearing, speech), *([] if options.no_stock else [Baseline()])]
        benches = [Bench(pipeline, speech, options) for pipeline in pipelines]
        print("| | Toastmaster |" + " Stock |" * (len(benches) - 1))
        print("|---" * (len(benches) + 1) + "|")
        for row in options.rows.split(","):
            columns = [list(getattr(bench, row.replace("-", "_"))()) for bench in benches]
            for cells in zip(*columns, strict=True):
                print(f"| {cells[0][0]} | {' | '.join(text for _, text in cells)} |", flush=True)


if __name__ == "__main__":
    main()
