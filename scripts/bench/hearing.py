"""Measures hearing and latency on the data that is set aside (docs/hearing.md).

    .venv/bin/python -m scripts.bench.hearing [--rows living,party] [--release PROGRAM]

The latency rows need a quiet machine, and Linux with PulseAudio, which scripts/test installs.
"""

import argparse
import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from itertools import cycle
from pathlib import Path
from random import Random

import numpy as np

from scripts.bench.hearing_lab import room, scenes, spoken_requests, timing
from scripts.bench.hearing_lab.pipelines import (
    ENDLESS_ROUND,
    OPENING_S,
    CannotError,
    Product,
    Program,
)
from scripts.bench.hearing_lab.scenes import BEDS, Clip, Data
from scripts.bench.hearing_lab.scoring import Outcome, is_right, outcome, percent
from scripts.bench.hearing_lab.situations import after, leads, neighbours
from scripts.train.ear.set_aside import person
from scripts.train.sounds.voices import say
from voice.app.choices import Hearing
from voice.audio.samples import RATE_HZ, Samples
from voice.games.french_toast.box import deck
from voice.games.french_toast.rules.winning import can_be_won
from voice.protocol.actions import Action, Gap, StartTimer
from voice.speaking.speech import Speech
from voice.speaking.voices import open_voice
from voice.words.everyday import everyday_nouns
from voice.words.sameness import is_secret

ROWS = (
    "living,expected,secret,unseen,party,clean,levels,children,phantoms,requests,"
    "echo,own-voice,latency"
)
Row = tuple[str, str]
_SOONEST_S = 0.4  # after a word starts, that the host can have heard it
_MOST_UNSEEN, _LEAST_FOR_A_SHARE = 70, 12
_NOISES = ("music", "human", "crowd", "room", "esc10", "babble")


class Bench:
    def __init__(self, pipeline: Program, options: argparse.Namespace) -> None:
        self._pipeline, self._options = pipeline, options
        self._data, self._use = Data(options.shared, options.seed), options.use
        self._adults = self._data.speakers("adults", self._use)
        self._rooms = self._data.living_rooms(self._use)
        self._beds = {name: self._data.bed(name, self._use) for name in BEDS}
        self._clips = scenes.takes(self._adults, options.takes)
        self._few = self._clips[: options.few]

    @cached_property
    def _speech(self) -> Speech:
        return Speech(open_voice(), None)

    def living(self) -> Iterator[Row]:
        """Nouns in no order, called out in one long round."""
        scored: list[tuple[int, Clip, Outcome]] = []
        for scene in range(self._options.times * len(BEDS)):
            clips = self._clips[(scene + scene // len(BEDS)) % len(BEDS) :: len(BEDS)]
            outcomes = self._round(clips, self._living_room([it.samples for it in clips], scene))
            scored += [(scene, *pair) for pair in zip(clips, outcomes, strict=True)]
        every = [it for _, _, it in scored]
        yield f"Nouns right in a game, {len(self._adults)} speakers", _share(every, "right")
        for place, bed in enumerate(BEDS):
            over = [it for scene, _, it in scored if scene % len(BEDS) == place]
            yield f"The same, over {bed}", _share(over, "right")
        by_room = [(self._room_of(scene), it.right) for scene, _, it in scored]
        yield "The same, from the worst room to the best", _range(by_room)
        by_speaker = [(person(clip.speaker), it.right) for _, clip, it in scored]
        yield "The same, from the worst speaker to the best", _range(by_speaker)
        sure = [it.others and not (it.right or it.asked or it.echoed) for it in every]
        hidden = [wrong and not it.shown for wrong, it in zip(sure, every, strict=True)]
        yield "Taken for another word, with no question and no echo", percent(list(map(bool, sure)))
        yield "The same, and the reply was not that word either", percent(list(map(bool, hidden)))
        yield "Echoed, though heard right", percent([it.right and it.echoed for it in every])
        yield "Asked for again", _share(every, "asked")
        near = scenes.living_room([it.samples for it in self._clips], np.ones(1, np.float32), None)
        yield "Asked for again in a quiet room", _share(self._round(self._clips, near), "asked")

    def expected(self) -> Iterator[Row]:
        """The same sounds twice: after a guess that leads to the noun, and after another's."""
        clips = [it for it in self._clips if it.text.lower() in leads()] * self._options.times
        nouns = [it.text.lower() for it in clips]
        tracks = [
            self._living_room([it.samples], n + n // len(self._clips)) for n, it in enumerate(clips)
        ]
        related = [leads()[noun] for noun in nouns]
        unrelated, false = Random(0).choices(sorted(leads().values()), k=len(nouns)), []
        for name, guesses in (("related", related), ("unrelated", unrelated)):
            situations = list(map(after, guesses, nouns))
            heard = self._pipeline.hear(tracks, situations)
            marks = [
                any(is_secret(it, noun) for it in one)
                for noun, one in zip(nouns, heard, strict=True)
            ]
            yield f"Nouns right, {name} to the closest guess", percent(marks)
            for situation, one in zip(situations, heard, strict=True):
                false.append(any(is_secret(it, situation.secret) for it in one))
        yield "False wins among those guesses", f"{sum(false)} of {len(false)}"

    def secret(self) -> Iterator[Row]:
        once, twice, near, rng = [], [], [], Random(0)
        for scene, clip in enumerate(it for it in self._clips if can_be_won(it.text.lower())):
            noun, said = clip.text.lower(), clip.samples
            track = self._living_room([said], scene)
            once.append(self._pipeline.wins(track, noun))
            twice.append(
                once[-1] or self._pipeline.wins(self._living_room([said] * 2, scene), noun)
            )
            if others := neighbours(noun):
                near.append(self._pipeline.wins(track, rng.choice(others)))
        yield "The secret wins when said once", percent(once)
        yield "The secret wins by the second time", percent(twice)
        yield "A word one sound from the secret wins", percent(near)

    def unseen(self) -> Iterator[Row]:
        """Each word that training never saw, beside a seen one as long and in the same voice."""
        recorded = [(it.text.lower(), it.speaker, it) for own in self._adults for it in own]
        nouns = sorted(filter(str.islower, everyday_nouns()))
        Random(0).shuffle(nouns)
        made = [(noun, spoken_requests.VOICES[len(noun) % 2], None) for noun in nouns]
        for kind, takes in (("recorded", recorded), ("synthetic", made)):
            pairs = scenes.unseen_and_seen(takes)[:_MOST_UNSEEN]
            figures = []
            for side in zip(*pairs, strict=True):
                said = [clip.samples if clip else say(by, f"{word}.") for word, by, clip in side]
                scenes_of = range(len(said) * self._options.times)
                tracks = [
                    self._living_room([said[n % len(said)]], n + n // len(said)) for n in scenes_of
                ]
                heard = zip(side * self._options.times, self._pipeline.hear(tracks), strict=True)
                figures.append(
                    percent([any(is_secret(it, take[0]) for it in one) for take, one in heard])
                )
            yield (
                f"{len(pairs)} {kind} words that training never saw / seen ones",
                " / ".join(figures),
            )

    def party(self) -> Iterator[Row]:
        clips = self._clips * self._options.times
        sounds = [self._data.party_room(it.samples, str(n)) for n, it in enumerate(clips)]
        yield "Party room", self._right(clips, sounds)

    def clean(self) -> Iterator[Row]:
        yield "Clean", self._right(self._clips, [it.samples for it in self._clips])

    def levels(self) -> Iterator[Row]:
        peaks = zip(self._clips, cycle(scenes.LEVELS_DB))
        sounds = [scenes.at_peak(it.samples, peak_db) for it, peak_db in peaks]
        yield "Faint to hard clipping", self._right(self._clips, sounds)

    def children(self) -> Iterator[Row]:
        clips = scenes.takes(self._data.speakers("children", self._use), self._options.takes)
        yield "Children", self._right(clips, [it.samples for it in clips])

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
                    print(f"own voice: {heard}", file=sys.stderr)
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

    def _room_of(self, scene: int) -> int:
        return (scene + scene // len(BEDS)) % len(self._rooms)

    def _living_room(self, said: Sequence[Samples], scene: int) -> Samples:
        """Scenes go through the beds and the rooms in turn, each at a new place in its bed."""
        bed = list(self._beds.values())[scene % len(BEDS)]
        bed = bed if bed is None else np.roll(bed, -7 * RATE_HZ * (scene // len(BEDS)))
        return scenes.living_room(said, self._rooms[self._room_of(scene)], bed)

    def _round(self, clips: Sequence[Clip], track: Samples) -> list[Outcome]:
        sound = np.concatenate([room.hiss(OPENING_S * RATE_HZ), track])
        log, outcomes = self._pipeline.game(ENDLESS_ROUND, sound), []
        for place, clip in enumerate(clips):
            start_s = OPENING_S + scenes.FIRST_S + place * scenes.EVERY_S + _SOONEST_S
            during = [it for it in log if 0 < it["t"] - start_s <= scenes.EVERY_S]
            outcomes.append(outcome(clip.text, during))
            if not outcomes[-1].right:
                self._note(clip.text, [it.get("text", it.get("name", "")) for it in during])
        return outcomes

    def _note(self, label: str, heard: Sequence[str]) -> None:
        if self._options.misses:
            print(f"{label}: {heard}", file=sys.stderr)

    def _marks(self, clips: Sequence[Clip], heard: Sequence[Sequence[str]]) -> list[bool]:
        marks = [is_right(each, clip.text) for clip, each in zip(clips, heard, strict=True)]
        for clip, each, mark in zip(clips, heard, marks, strict=True):
            if not mark:
                self._note(clip.text, each)
        return marks

    def _right(self, clips: Sequence[Clip], sounds: Sequence[Samples]) -> str:
        return percent(self._marks(clips, self._pipeline.hear(sounds)))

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


def _share(outcomes: Sequence[Outcome], field: str) -> str:
    return percent([getattr(it, field) for it in outcomes])


def _range(marks: Sequence[tuple[Hashable, bool]]) -> str:
    groups = ([mark for key, mark in marks if key == it] for it in {key for key, _ in marks})
    shares = [100 * np.mean(it) for it in groups if len(it) >= _LEAST_FOR_A_SHARE] or [np.nan]
    return f"{min(shares):.0f} to {max(shares):.0f}%, over {len(shares)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--shared", type=Path, default=Path("../shared"), help="the data folder")
    parser.add_argument("--rows", default=ROWS, help=f"some of {ROWS}")
    parser.add_argument("--use", choices=["test", "tuning"], default="test", help="which data")
    parser.add_argument("--takes", type=int, default=12, help="the most clips of a speaker")
    parser.add_argument("--times", type=int, default=2, help="scenes in which each is heard")
    parser.add_argument("--few", type=int, default=48, help="clips for the echo row")
    parser.add_argument("--timed", type=int, default=24, help="clips for each latency row")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--engine", choices=["whisper", "vosk"])
    parser.add_argument("--vosk-model", type=Path)
    parser.add_argument("--whisper-model", choices=["small", "base", "tiny"])
    parser.add_argument("--release", help="measure this `toastmaster` program")
    parser.add_argument("--misses", action="store_true", help="list them on standard error")
    options = parser.parse_args()
    if unknown := set(options.rows.split(",")) - set(ROWS.split(",")):
        parser.error(f"no such row: {', '.join(sorted(unknown))}")
    hearing = Hearing(options.engine, options.vosk_model, options.whisper_model)
    pipeline = Program([options.release], hearing) if options.release else Product(hearing)
    bench = Bench(pipeline, options)
    for row in options.rows.split(","):
        try:
            for name, figure in getattr(bench, row.replace("-", "_"))():
                print(f"| {name} | {figure} |", flush=True)
        except CannotError:
            print(f"| {row} | cannot be measured on this pipeline |", flush=True)


if __name__ == "__main__":
    main()
