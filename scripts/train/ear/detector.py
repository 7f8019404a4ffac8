"""Trains voice/hearing/detector.py's network on unbroken tracks of players in a busy room."""

from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from scripts.train.ear import acoustics
from scripts.train.ear.acoustics import active_rms, gain, rms
from scripts.train.ear.material import Material
from scripts.train.ear.parameters import keep, take
from scripts.train.ear.recordings import save_whole
from voice.audio.samples import RATE_HZ, Samples
from voice.hearing.detector import BANDS, DELAY_FRAMES, FRAME, Contrast, band_levels

_FRAMES = 600
_COUNT = _FRAMES * FRAME
_SHELF, _SHELVES = 200, 10  # tracks in one saved file, and files
# Background talk is in people's own voices, so most players must be, or that would give them away.
_OWN_SHARE = 0.8
_WIDTH, _BATCH = 128, 25
_BREATH_FRAMES = 7  # a shorter gap is part of the utterance


class _Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.entry, self.inner = nn.Linear(2 * BANDS, _WIDTH), nn.Linear(_WIDTH, _WIDTH)
        self.memory, self.exit = nn.GRU(_WIDTH, _WIDTH, batch_first=True), nn.Linear(_WIDTH, 1)
        with torch.no_grad():  # some of it must remember for many seconds
            self.memory.bias_hh_l0[_WIDTH : _WIDTH + _WIDTH // 2] = torch.linspace(
                0, 5, _WIDTH // 2
            )

    def forward(self, frames: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        states, last = self.memory(self.inner(self.entry(frames).relu()).relu(), state)
        return self.exit(states)[..., 0], last

    def trained(self) -> dict[str, nn.Parameter]:
        """By their names in the table."""
        parameters = dict(self.named_parameters())
        for ours, theirs in (("fresh", "ih"), ("kept", "hh")):
            for part in ("weight", "bias"):
                parameters[f"{ours}.{part}"] = parameters.pop(f"memory.{part}_{theirs}_l0")
        return parameters


def train_detector(material: Material, work: Path, epochs: int, start: Path | None) -> Path:
    """Trains from nothing, or on from the table `start`. Gives the new table."""
    tracks = torch.cat([torch.from_numpy(_shelf(material, work, n)) for n in range(_SHELVES)])
    torch.manual_seed(0)
    network, saved, done = _Network(), work / "detector.pt", 0
    if start:
        take(network.trained(), start)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    steps, rate = epochs * len(tracks) // _BATCH, 3e-3 if start else 6e-3
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=1 / 6)
    parts = [network, optimiser, schedule]
    if saved.exists():
        done, states = torch.load(saved)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    for epoch in range(done, epochs):
        torch.manual_seed(epoch)
        losses, state = [], torch.zeros(1, _BATCH, _WIDTH)
        for places in torch.randperm(len(tracks)).split(_BATCH):
            batch = tracks[places].float()
            # An evening is longer than a track, so some start with the memory of another.
            logits, state = network(batch[..., :-1], state.detach() * (torch.rand(_BATCH, 1) < 0.3))
            loss = nn.functional.binary_cross_entropy_with_logits(logits, batch[..., -1])
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 0.5)
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
        torch.save((epoch + 1, [part.state_dict() for part in parts]), saved.with_suffix(".draft"))
        saved.with_suffix(".draft").replace(saved)
        keep(network.trained(), work / "detector.npz")
        print(f"detector, epoch {epoch + 1}: loss {np.mean(losses):.4f}", flush=True)
    return work / "detector.npz"


def _shelf(material: Material, work: Path, number: int) -> np.ndarray:
    """Tracks, as frames of features with the answer last."""
    path = work / f"tracks-{number}.npy"
    if not path.exists():
        rng = np.random.default_rng([1, number])
        sayings = [material.player(rng, _OWN_SHARE)[1] for _ in range(_SHELF * 4)]
        save_whole(path, np.array([_track(material, sayings, rng) for _ in range(_SHELF)], "f2"))
    return np.load(path)


def _track(material: Material, sayings: list[Samples], rng: Generator) -> np.ndarray:
    studio = rng.random() < 0.15
    busy = rng.random() < (0.3 if studio else 0.75)
    rooms = [np.ones(1, np.float32) if studio else material.room(rng) for _ in range(2)]
    sound, speaking = np.zeros(_COUNT, np.float32), np.zeros(_FRAMES + DELAY_FRAMES)
    # No wait is so long that a player cannot end it.
    starts = [0, rng.integers(20), rng.integers(200), rng.integers(_FRAMES + 150)]
    start = int(rng.choice(starts, p=[0.08, 0.2, 0.32, 0.4]))
    spread_db, hurry = rng.uniform(1, 4 if busy else 9), rng.choice([0.3, 1, 1, 1, 3])
    while start < _FRAMES - 10:
        player = rng.random() < 0.85
        dry = sayings[rng.integers(len(sayings))] if player else material.sudden(rng)
        if player and rng.random() < 0.08:
            dry = material.sentence(rng)
        wet = acoustics.through(np.pad(dry, (0, RATE_HZ)), rooms[rng.integers(2)])
        wet = wet[: _COUNT - start * FRAME] * (gain(rng.normal(0, spread_db)) / active_rms(wet))
        sound[start * FRAME :][: len(wet)] += wet
        spoken = _spoken(dry)[: _FRAMES - start]
        speaking[start + DELAY_FRAMES :][: len(spoken)] = spoken * player
        start += len(spoken) + 6 + round(hurry * rng.gamma(1.5, 45))
    if busy:
        bed = material.bed(_COUNT, rng, rng.choice([0.15, 0.4, 1.0]))
        bed = acoustics.coloured(acoustics.through(bed, material.room(rng)), rng, 3)
        swell_db = np.interp(np.arange(_FRAMES), np.linspace(0, _FRAMES, 9), rng.normal(0, 2, 9))
        bed *= np.repeat(10 ** (swell_db / 20), FRAME).astype(np.float32)
        sound += bed * (gain(-rng.triangular(5, 10, 26)) / rms(bed))
    if not studio or rng.random() < 0.5:
        sound += acoustics.hiss(_COUNT, rng) * gain(-rng.uniform(22, 60))
    sound = acoustics.microphone(sound, rng) * gain(-rng.uniform(0, 35))
    frames = list(map(Contrast(), band_levels(sound.reshape(-1, FRAME))))
    return np.column_stack([frames, speaking[:_FRAMES]])


def _spoken(dry: Samples) -> np.ndarray:
    power = (np.pad(dry, (0, -len(dry) % FRAME)).reshape(-1, FRAME) ** 2).mean(axis=1)
    loud, spoken = np.flatnonzero(power >= power.max() / 1000), np.zeros(len(power))
    for before, after in zip(loud, [*loud[1:], loud[-1] + 1], strict=True):
        spoken[before : after if after - before <= _BREATH_FRAMES else before + 1] = 1
    return spoken
