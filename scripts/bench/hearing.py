"""Measures hearing and latency on the data that is set aside (docs/hearing.md).

    .venv/bin/python -m scripts.bench.hearing [--rows living,party] [--stock | --release PROGRAM]

The latency rows need a quiet machine, and Linux with PulseAudio, which scripts/test installs.
"""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from random import Random

import numpy as np

from scripts.bench.hearing_lab import room, scenes, scoring, spoken_requests, timing
from scripts.bench.hearing_lab.pipelines import Baseline, CannotError, Product, Program
from scripts.bench.hearing_lab.scenes import Clip, Data
from scripts.bench.hearing_lab.scoring import percent
from scripts.train.ear.set_aside import is_unseen_word
from voice.app.choices import Hearing
from voice.audio.samples import RATE_HZ, Samples
from voice.games.french_toast.box import deck
from voice.protocol.actions import Action, Gap, StartTimer
from voice.speaking.speech import Speech
from voice.speaking.voices import open_voice
from voice.understanding.policy import Weighed

ROWS = "living,party,clean,levels,children,phantoms,requests,wins,echo,own-voice,latency"
Row = tuple[str, str]
_BEDS = {
    "film": ("film",),
    "talk": ("talk",),
    "babble": ("babble", "human_party"),
    "music": ("music",),
    "quiet": (),
}
_NOISES = ("music", "human", "crowd", "room", "esc10", "babble")


class Bench:
    def __init__(self, pipeline: Program | Baseline, options: argparse.Namespace) -> None:
        self._pipeline, self._options = pipeline, options
        self._data, self._use = Data(options.shared, options.seed), options.use
        self._adults = self._data.speakers("adults", self._use)
        self._rooms = self._data.living_rooms(self._use)
        self._few = scenes.takes(self._adults, options.few)[: options.few]

    @cached_property
    def _speech(self) -> Speech:
        return Speech(open_voice(), None)

    def living(self) -> Iterator[Row]:
        tracks: list[scoring.Track] = []
        right: dict[str, list[bool]] = {}
        for number, bed in enumerate(_BEDS):
            count = self._options.takes
            clips = scenes.takes(self._adults, count, number * count)
            Random(number).shuffle(clips)
            shares = [clips[place :: len(self._rooms)] for place in range(len(self._rooms))]
            sounds = [self._living_room(it, place, bed) for place, it in enumerate(shares)]
            for share, heard in zip(shares, self._pipeline.hear(sounds), strict=True):
                tracks.append(([clip.text for clip in share], heard))
                right.setdefault(bed, []).extend(scoring.marks(*tracks[-1]))
                self._note(f"{bed}: {tracks[-1][0]}", heard)
        nouns = [noun for said, _ in tracks for noun in said]
        marks = [mark for bed in right.values() for mark in bed]
        others = 100 * (sum(len(heard) for _, heard in tracks) - sum(marks)) / len(marks)
        yield f"Living room, nouns right ({len(self._adults)} speakers)", percent(marks)
        yield from ((f"The same, over {bed}", percent(right[bed])) for bed in right)
        unseen = [mark for noun, mark in zip(nouns, marks, strict=True) if is_unseen_word(noun)]
        yield "The same, words that training never saw", percent(unseen)
        yield "Other guesses for each 100 nouns", f"{others:.0f}"
        rhymes, cards = scoring.false_wins(tracks)
        mixed = f"{0.2 * rhymes + 0.8 * cards:.1f} (rhymes alone: {rhymes:.1f})"
        yield "False wins in 1,000 wrong guesses, a fifth of them rhymes", mixed

    def party(self) -> Iterator[Row]:
        clips = scenes.takes(self._adults, 2 * self._options.takes)
        sounds = [self._data.party_room(it.samples, str(n)) for n, it in enumerate(clips)]
        yield "Party room", percent(self._marks(clips, self._pipeline.hear(sounds)))

    def clean(self) -> Iterator[Row]:
        yield "Clean", self._by_speaker(self._adults)

    def levels(self) -> Iterator[Row]:
        clips = scenes.takes(self._adults, 2 * self._options.takes)
        peaks = scenes.LEVELS_DB * len(clips)
        sounds = [scenes.at_peak(it.samples, db) for it, db in zip(clips, peaks, strict=False)]
        yield "Faint to hard clipping", percent(self._marks(clips, self._pipeline.hear(sounds)))

    def children(self) -> Iterator[Row]:
        yield "Children", self._by_speaker(self._data.speakers("children", self._use))

    def phantoms(self) -> Iterator[Row]:
        """With nobody playing, and each sound as loud as a player would be."""
        for name, prefixes in (("film", ("film",)), ("talk", ("talk",)), ("noise", _NOISES)):
            dry = self._data.backgrounds(*prefixes, use=self._use)
            rooms = self._rooms * len(dry)
            wet = [room.at_level(scenes.through(*pair)) for pair in zip(dry, rooms, strict=False)]
            heard = [it for one in self._pipeline.hear(wet) for it in one]
            self._note(name, heard)
            minutes = sum(map(len, wet)) / RATE_HZ / 60
            figure = f"{len(heard) / minutes:.1f} ({len(heard)} in {minutes:.1f} min)"
            yield f"Phantom guesses a minute: {name}", figure

    def requests(self) -> Iterator[Row]:
        for name, marks in spoken_requests.measure(self._pipeline.game, self._data):
            yield f"{name}, in the party room", percent(marks)

    def wins(self) -> Iterator[Row]:
        """Each game has one speaker's noun as its secret, said once after four wrong guesses."""
        games, won = 5, 0
        for number, bed in zip(range(games), _BEDS, strict=True):
            clips = self._few[5 * number : 5 * number + 5]
            sound = np.concatenate([room.hiss(5 * RATE_HZ), self._living_room(clips, number, bed)])
            arguments = ["french-toast", "--no-intro", "--secret", clips[-1].text]
            won += any(it.get("result") == "won" for it in self._pipeline.game(arguments, sound))
        yield "Games won in the living room by saying the secret once", f"{won} of {games}"

    def echo(self) -> Iterator[Row]:
        rng = Random(self._options.seed)
        ticks: list[Action] = [room.OPENING]
        ticks += [action for n in range(20) for action in (StartTimer(30, n), Gap(30))]
        quiet = self._over(lambda seconds: [room.OPENING])
        ticking = self._over(lambda seconds: ticks[: 3 + 2 * int(seconds / 30)])
        talking = self._over(lambda seconds: scenes.host_lines(rng, int(seconds / 2)))
        loss = f"{quiet - ticking:.0f} / {quiet - talking:.0f} points, from {quiet:.0f}%"
        yield "Loss while the timer ticks / while the host talks", loss

    def own_voice(self) -> Iterator[Row]:
        rng, counts, lines = Random(self._options.seed), [], 0
        words = [card.word for card in deck("basic")]
        for overdrive in (0.0, 4.0):
            counts.append(0)
            for path in self._data.echo_paths(overdrive):
                script = [*scenes.host_lines(rng, 5), *scenes.host_replies(rng, words, 15)]
                played = room.host_sound(self._speech, script, 70)
                microphone = path.echo(played) + room.hiss(len(played))
                heard = self._pipeline.play(self._speech, script, microphone)
                counts[-1] += len(heard)
                if heard and self._options.misses:
                    print(f"own voice: {[(t, it.text) for t, it in heard]}", file=sys.stderr)
                lines += sum(not isinstance(action, Gap) for action in script)
        figure = f"{counts[0]} / {counts[1]}, of {lines // 2} lines each"
        yield "The host's lines taken as a guess or command: clean / distorting speaker", figure

    def latency(self) -> Iterator[Row]:
        quiet = [(room.at_level(clip.samples), None) for clip in self._few[: self._options.timed]]
        party = []
        for number, (samples, _) in enumerate(quiet):
            dry = timing.to_last_speech(samples)
            lasting = self._data.party_room(np.pad(dry, (RATE_HZ, RATE_HZ // 2)), str(number))
            party.append((lasting, 1.5 + len(dry) / RATE_HZ))
        timing.time_replies(self._pipeline.command, [])  # so that the next start is a warm one
        for name, clips in (("a quiet room", quiet), ("the party room", party)):
            timed = timing.time_replies(self._pipeline.command, clips)
            median, p90 = 1000 * np.percentile(timed.latencies_s, [50, 90])
            answered = f"{len(timed.latencies_s)} of {len(clips)} answered"
            yield f"Reply in {name}: median / p90", f"{median:.0f} / {p90:.0f} ms ({answered})"
        figure = f"{timed.start_s:.1f} s / {timed.peak_bytes / 1e9:.2f} GB"
        yield "Warm start to first word / peak memory", figure

    def _living_room(self, clips: Sequence[Clip], place: int, bed: str) -> Samples:
        sound = None
        if _BEDS[bed]:
            sound = np.concatenate(self._data.backgrounds(*_BEDS[bed], use=self._use))
            sound = np.roll(sound, -place * len(sound) // len(self._rooms))
        response = self._rooms[place % len(self._rooms)]
        return scenes.living_room([clip.samples for clip in clips], response, sound)

    def _note(self, label: str, heard: Sequence[Weighed]) -> None:
        if self._options.misses:
            print(f"{label}: {[it.text for it in heard]}", file=sys.stderr)

    def _marks(self, clips: Sequence[Clip], heard: Sequence[Sequence[Weighed]]) -> list[bool]:
        marks = [scoring.is_right(each, clip.text) for clip, each in zip(clips, heard, strict=True)]
        for clip, each, mark in zip(clips, heard, marks, strict=True):
            if not mark:
                self._note(clip.text, each)
        return marks

    def _by_speaker(self, speakers: Sequence[Sequence[Clip]]) -> str:
        """The mean of each speaker's own share."""
        speakers = [clips[: 2 * self._options.takes] for clips in speakers]
        clips = [clip for own in speakers for clip in own]
        marks = self._marks(clips, self._pipeline.hear([clip.samples for clip in clips]))
        weights = [1 / len(own) for own in speakers for _ in own]
        share = 100 * np.average(marks, weights=weights)
        return f"{share:.0f}% ({len(clips)} clips, {len(speakers)} speakers)"

    def _over(self, script_for: Callable[[float], list[Action]]) -> float:
        """Percent of nouns right over the host's sound, a share of them on each echo path."""
        paths, marks = self._data.echo_paths(), []
        for place, path in enumerate(paths):
            clips = self._few[place :: len(paths)]
            players, starts = scenes.one_after_another(clips)
            script = script_for(len(players) / RATE_HZ)
            played = room.host_sound(self._speech, script, len(players) / RATE_HZ)
            heard = self._pipeline.play(self._speech, script, players + path.echo(played))
            marks += self._marks(
                clips, [[h for t, h in heard if 0 < t - s <= scenes.SPACING_S] for s in starts]
            )
        return 100 * float(np.mean(marks))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--shared", type=Path, default=Path("../shared"), help="the data folder")
    parser.add_argument("--rows", default=ROWS, help=f"some of {ROWS}")
    parser.add_argument("--use", choices=["test", "tuning"], default="test", help="which data")
    parser.add_argument("--takes", type=int, default=2, help="of each speaker over each bed")
    parser.add_argument("--few", type=int, default=48, help="clips for the echo row")
    parser.add_argument("--timed", type=int, default=24, help="clips for each latency row")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--engine", choices=["whisper", "vosk"])
    parser.add_argument("--vosk-model", type=Path)
    parser.add_argument("--whisper-model", choices=["small", "base", "tiny"])
    other = parser.add_mutually_exclusive_group()
    other.add_argument("--stock", action="store_true", help="measure the stock pipeline")
    other.add_argument("--release", help="measure this `toastmaster` program")
    parser.add_argument("--misses", action="store_true", help="list them on standard error")
    options = parser.parse_args()
    if unknown := set(options.rows.split(",")) - set(ROWS.split(",")):
        parser.error(f"no such row: {', '.join(sorted(unknown))}")
    hearing = Hearing(options.engine, options.vosk_model, options.whisper_model)
    if options.release:
        bench = Bench(Program([options.release], hearing), options)
    else:
        bench = Bench(Baseline() if options.stock else Product(hearing), options)
    for row in options.rows.split(","):
        try:
            for name, figure in getattr(bench, row.replace("-", "_"))():
                print(f"| {name} | {figure} |", flush=True)
        except CannotError:
            print(f"| {row} | cannot be measured on this pipeline |", flush=True)


if __name__ == "__main__":
    main()
