"""The recordings of the benchmark data folder, and what is made of them."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import soundfile
from scipy.signal import fftconvolve

from scripts.bench.hearing_lab.room import PLAYER_RMS, EchoPath, active_rms, at_level, hiss
from scripts.train.ear import set_aside
from scripts.train.ear.recordings import rows_of
from scripts.train.ear.set_aside import Use
from voice.audio.samples import RATE_HZ, Samples, read_audio, silence
from voice.protocol.actions import Action, Gap, Say
from voice.words.dictionary import lookup
from voice.words.lines import wordings

LEVELS_DB = (-40, -25, 12, 24)  # of the peak over full scale: above 0 it clips
BEDS = {  # what goes on behind the players, by the starts of its files' names
    "film": ("film",),
    "talk": ("talk",),
    "babble": ("babble", "human_party"),
    "music": ("music",),
    "quiet": (),
}
FIRST_S, EVERY_S = 3.0, 3.5  # of the sayings in a living room
SPACING_S = 3.0
BEHIND = 10 ** (-10 / 20)  # the background, against the player
_LEAD_S = 8.0  # the host's opening, as in a game
_PARTY = ("babble_restaurant", "music_jazz_guitar", "music_piano", "room_doing_the_dishes")
_SINGLE_WORDS = ("words", "robotutor_words", "asterisk")
_CLARITY_DB = (2, 5.2)  # as across a real living room


@dataclass(frozen=True)
class Clip:
    text: str
    speaker: str
    path: Path
    span_s: tuple[float, float] | None = None  # within a long recording

    @property
    def samples(self) -> Samples:
        if self.span_s is None:
            return read_audio(self.path)
        start, stop = (round(time_s * RATE_HZ) for time_s in self.span_s)
        return soundfile.read(self.path, start=start, stop=stop, dtype="float32")[0]


Take = tuple[str, str, Clip | None]  # a word, who says it, and the recording if there is one


class Data:
    def __init__(self, shared: Path, seed: int) -> None:
        self._shared, self._seed = shared, seed
        if not (shared / "speech").is_dir():
            raise SystemExit(f"{shared} is not the benchmark data folder. Name it with --shared.")

    def clips(self, folder: str, count: int | None = None) -> list[Clip]:
        base = self._shared / "speech" / folder
        rows = rows_of(base / "manifest.tsv")
        Random(self._seed).shuffle(rows)
        return [Clip(row["text"], row["speaker"], base / row["file"]) for row in rows[:count]]

    def speakers(self, folder: str, use: Use) -> list[list[Clip]]:
        """The clips of each speaker who is set aside for that use."""
        clips = [it for it in self.clips(folder) if set_aside.use_of_speaker(it.speaker) == use]
        found = defaultdict(list)
        for name in _SINGLE_WORDS if folder == "adults" else ():
            clips += self._untrained_nouns(name, use)
        for clip in clips:
            found[set_aside.person(clip.speaker)].append(clip)
        return list(found.values())

    def in_party(self, clip: Clip) -> Samples:
        return self.party_room(clip.samples, clip.path.name)

    def party_room(self, samples: Samples, name: str) -> Samples:
        """A measured room, heard from nearby, with a noise behind. `name` decides which."""
        rng = np.random.default_rng(zlib.crc32(name.encode()))
        rooms = sorted((self._shared / "speech" / "rooms").glob("*.flac"))
        wet = through(np.pad(samples, RATE_HZ // 2), read_audio(rooms[rng.integers(len(rooms))]))
        noise = read_audio(self._shared / "speech" / "background" / f"{rng.choice(_PARTY)}.flac")
        noise = np.resize(np.roll(noise, rng.integers(len(noise))), len(wet))
        return at_level(wet) + behind(noise)

    def living_rooms(self, use: Use) -> list[Samples]:
        """Responses measured across a room."""
        files = sorted((self._shared / "training" / "rooms").glob("*.flac"))
        rooms = [read_audio(file) for file in files if set_aside.use_of_room(file.name) == use]
        return [room for room in rooms if _CLARITY_DB[0] <= _clarity_db(room) <= _CLARITY_DB[1]]

    def bed(self, name: str, use: Use) -> Samples | None:
        """One of `BEDS`, with all its recordings end to end."""
        return np.concatenate(self.backgrounds(*BEDS[name], use=use)) if BEDS[name] else None

    def backgrounds(self, *prefixes: str, use: Use | None = None) -> list[Samples]:
        """Each as loud as a player."""
        folders = (self._shared / "speech" / name for name in ("background", "film"))
        files = [file for folder in folders for file in sorted(folder.glob("*.flac"))]
        return [
            at_level(read_audio(file))
            for file in files
            if file.name.startswith(prefixes)
            and use in (None, set_aside.use_of_background(file.name))
        ]

    def _untrained_nouns(self, name: str, use: Use) -> list[Clip]:
        recording = self._shared / "training" / f"{name}.opus"
        rows = rows_of(recording.with_suffix(".tsv"))
        Random(self._seed).shuffle(rows)
        uses = {row["speaker"]: set_aside.use_of_training_speaker(row["speaker"]) for row in rows}
        trained = [speaker for speaker in uses if uses[speaker] == "training"]
        # A name may stand inside another, and after a hyphen comes the lost half of a compound.
        apart = {
            speaker
            for speaker in uses
            if uses[speaker] == use
            and not (name == "words" and "-" in speaker)
            and speaker != "unknown"
            and not any(_alias(speaker) in it for it in trained if _alias(speaker))
            and not any(speaker in other for other in trained)
        }
        return [
            Clip(it["text"], it["speaker"], recording, (float(it["start_s"]), float(it["end_s"])))
            for it in rows
            if it["speaker"] in apart and _is_a_noun(it["text"])
        ]

    def echo_paths(self, overdrive: float = 0.0) -> list[EchoPath]:
        rooms = sorted((self._shared / "speech" / "rooms").glob("*.flac"))
        Random(self._seed).shuffle(rooms)
        kinds = ((0.02, 100), (0.1, -100), (0.2, 100), (0.3, -100))
        return [
            EchoPath(delay_s, ppm, read_audio(room), overdrive)
            for (delay_s, ppm), room in zip(kinds, rooms, strict=False)
        ]


def _alias(speaker: str) -> str:
    return speaker.removesuffix("(clustered)").partition("(")[2]


def _is_a_noun(text: str) -> bool:
    entry = lookup(text)
    return bool(entry and entry.noun_share >= 0.5 and entry.zipf >= 3 and not entry.rude)


def _clarity_db(room: Samples) -> float:
    """The first 50 ms over the rest."""
    early = np.abs(room).argmax() + RATE_HZ // 20
    return float(10 * np.log10((room[:early] ** 2).sum() / (room[early:] ** 2).sum()))


def through(samples: Samples, room: Samples) -> Samples:
    return fftconvolve(samples, room)[: len(samples)].astype(np.float32)


def behind(samples: Samples) -> Samples:
    return samples * np.float32(PLAYER_RMS * BEHIND / np.sqrt((samples**2).mean() + 1e-12))


def takes(speakers: Sequence[Sequence[Clip]], most: int) -> list[Clip]:
    """Each speaker's first clip, then each one's second, and so on."""
    return [clips[n] for n in range(most) for clips in speakers if n < len(clips)]


def unseen_and_seen(said: Sequence[Take]) -> list[tuple[Take, Take]]:
    """Pairs each unseen word with a seen one of as many letters, by the same speaker."""
    seen, pairs = defaultdict(list), {}
    for take in said:
        if not set_aside.is_unseen_word(take[0]):
            seen[len(take[0]), take[1]].append(take)
    for take in said:
        word, alike = take[0], seen[len(take[0]), take[1]]
        if set_aside.is_unseen_word(word) and word not in pairs and alike:
            pairs[word] = take, alike.pop(0)
    return list(pairs.values())


def living_room(said: Sequence[Samples], room: Samples, bed: Samples | None) -> Samples:
    """An unbroken track with one saying after another. The bed goes through the room too."""
    track = silence(FIRST_S + EVERY_S * len(said))
    for place, samples in enumerate(said):
        wet = through(np.pad(samples, (0, RATE_HZ)), room)[: round(EVERY_S * RATE_HZ)]
        start = round((FIRST_S + EVERY_S * place) * RATE_HZ)
        track[start : start + len(wet)] += wet * (PLAYER_RMS / active_rms(wet))
    if bed is not None:
        track += behind(through(np.resize(bed, len(track)), room))
    return track + hiss(len(track))


def at_peak(samples: Samples, peak_db: float) -> Samples:
    """As a 16-bit microphone would give it."""
    scaled = samples * (10 ** (peak_db / 20) / np.abs(samples).max())
    return (np.round(np.clip(scaled, -1, 1) * 32767) / 32767).astype(np.float32)


def one_after_another(clips: Sequence[Clip]) -> tuple[Samples, list[float]]:
    """The players' side of a game, and when each clip starts in it."""
    track = silence(_LEAD_S + SPACING_S * len(clips) + 1)
    starts = [_LEAD_S + SPACING_S * place for place in range(len(clips))]
    for clip, start_s in zip(clips, starts, strict=True):
        samples, first = at_level(clip.samples)[: 2 * RATE_HZ], round(start_s * RATE_HZ)
        track[first : first + len(samples)] += samples
    return track + hiss(len(track)), starts


def host_lines(rng: Random, count: int) -> list[Action]:
    """French Toast's own lines with hardly a break, commands and all."""
    texts = [text for ways in wordings("french_toast").values() for text in ways]
    plain = [text for text in texts if "{" not in text and len(text.split()) > 3]
    return [Say(text) for text in rng.choices(plain, k=count)]


def host_replies(rng: Random, words: Sequence[str], count: int) -> list[Action]:
    """Lone nouns and commands, which are the likeliest to be taken for a player's."""
    said = [*rng.sample(list(words), count), "pause", "quit", "help", "French Toast", "same"]
    rng.shuffle(said)
    return [action for word in said for action in (Say(word), Gap(rng.uniform(0.4, 1.2)))]
