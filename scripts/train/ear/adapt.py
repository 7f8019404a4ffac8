"""Trains one Whisper's adapter. Run again, it goes on from its last checkpoint."""

import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from scripts.train.ear.examples import Example, groups
from scripts.train.ear.material import Material
from scripts.train.ear.network import Whisper
from scripts.train.ear.parameters import keep, take
from voice.assets import store
from voice.assets.spelling import Spelling
from voice.hearing.sounds.phones import BLANK, PHONES, phones_of_words
from voice.hearing.whisper.mel import features

_GROUPS = 2  # passes in a step
_WARM_STEPS, _SAVE_STEPS = 20, 50
_COOLING = 0.7  # the share of the steps over which the rate falls to nothing
_RATES = (2e-4, 5e-4, 1.5e-3)  # of the vectors, the matrices and the phoneme head
_DECODER_SHARE = 0.15  # of the matrices' rate: it has little to learn, and English to forget
_HEAD_STEPS, _HEAD_PULL = (60, 160), 0.3  # the head learns alone at first
_MEAN_SHARE = 0.3  # of the steps, over which the table is a running mean


class _Orthogonal(torch.optim.Optimizer):
    """Muon (Jordan et al. 2024). A few directions swamp Whisper's gradients: this evens them."""

    def __init__(self, matrices: dict[str, Tensor]) -> None:
        super().__init__(matrices.values(), {"lr": 0.0})
        self._shares = [_DECODER_SHARE if "decoder" in name else 1 for name in matrices]

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for matrix, share in zip(group["params"], self._shares, strict=True):
            mean = self.state[matrix].setdefault("mean", torch.zeros_like(matrix))
            ahead = matrix.grad.lerp(mean.lerp_(matrix.grad, 0.1), 0.9)
            tall = len(ahead) > ahead.shape[1]
            wide = ahead.T if tall else ahead
            powers, axes = torch.linalg.eigh(wide @ wide.T)
            even = (axes * powers.clamp_min(powers[-1] * 1e-5 + 1e-30).rsqrt()) @ axes.T @ wide
            # Scaled to the size of one of Adam's steps.
            size = group["lr"] * share * 0.2 * wide.shape[1] ** 0.5
            matrix.sub_(even.T if tall else even, alpha=size)


class _Learner(nn.Module):
    """Whisper, and a head that makes its encoder spell out the phonemes too.

    The head is only for training. It rewards hearing each sound, over knowing the training words.
    """

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._spelling = Spelling(folder)
        self.whisper = Whisper(folder, self._spelling.pieces)
        width = self.whisper.width
        self.head = nn.Sequential(
            nn.Conv1d(width, 192, 3, padding=1),
            nn.GELU(),
            nn.Conv1d(192, len(PHONES), 3, padding=1),
        )

    def forward(self, group: Sequence[Example], rng: Generator, pull: float) -> Tensor:
        """The losses of each example, by words and by phonemes. `pull` is the head's share."""
        mels = np.concatenate([_blotted(features(samples), rng) for _, samples in group])
        heard, texts = self.whisper.encode(torch.from_numpy(mels)), [text for text, _ in group]
        by_phonemes = self._phoneme_loss(heard.detach().lerp(heard, pull), texts)
        return torch.stack([self._word_loss(heard, texts), by_phonemes])

    def _word_loss(self, heard: Tensor, texts: Sequence[str]) -> Tensor:
        """A sentence counts for more than a word, but not for each of its words."""
        start, end = list(self._spelling.start), self._spelling.end
        spelled = [[*self._spelling.spell(text), end] for text in texts]
        longest = max(map(len, spelled))
        tokens = torch.tensor([start + ids + [end] * (longest - len(ids)) for ids in spelled])
        lengths = torch.tensor(list(map(len, spelled)))[:, None]
        places = torch.arange(tokens.shape[1] - 1) - (len(start) - 1)
        scored = (places >= 0) & (places < lengths)
        logits = self.whisper.decode(heard, tokens[:, :-1], scored)
        meant = torch.tensor(
            [self._spelling.columns.get(it, -100) for ids in spelled for it in ids]
        )
        losses = torch.zeros(scored.shape)
        losses[scored] = functional.cross_entropy(logits, meant, reduction="none")
        return losses.sum(1) / (lengths[:, 0] / 4).clamp_min(1).sqrt()

    def _phoneme_loss(self, heard: Tensor, texts: Sequence[str]) -> Tensor:
        odds = self.head(heard.transpose(1, 2)).permute(2, 0, 1).log_softmax(-1)
        phones = [next(iter(phones_of_words(text)), ()) for text in texts]
        lengths = torch.tensor(list(map(len, phones)))
        meant = torch.tensor([it for one in phones for it in one], dtype=torch.long)
        frames = torch.full_like(lengths, len(odds))
        losses = functional.ctc_loss(odds, meant, frames, lengths, BLANK, "none", True)
        return losses / (lengths / 8).clamp_min(1).sqrt()


def _blotted(mel: np.ndarray, rng: Generator) -> np.ndarray:
    """SpecAugment (Park et al. 2019): a band is hidden, so that no one cue is leant on."""
    if rng.random() < 0.3:
        band = mel[:, rng.integers(75) :][:, : rng.integers(2, 9)]
        band[...] = band.mean()
    return mel


def adapt(material: Material, work: Path, size: str, steps: int, start: Path | None) -> Path:
    """Trains from the stock model, or on from the table `start`. Gives the new table."""
    torch.manual_seed(0)
    learner, saved = _Learner(store.ensure(f"whisper-{size}")), work / f"{size}.pt"
    model, table = learner.whisper, work / f"whisper-{size}.npz"
    if start:
        take(model.trained(), start)
    optimisers = [
        torch.optim.Adam(model.changes.parameters(), betas=(0.9, 0.98)),
        _Orthogonal(dict(model.dense.named_parameters())),
        torch.optim.Adam(learner.head.parameters()),
    ]
    mean = {name: it.detach().clone() for name, it in model.trained().items()}
    first = {name: it.clone() for name, it in mean.items()}
    parts, done = [learner, *optimisers], 0
    if saved.exists():
        done, states, mean = torch.load(saved)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    while done < steps:
        # Seeded anew at each checkpoint, so that a stop changes nothing.
        rng, losses = np.random.default_rng([bool(start), done]), []
        stream = groups(material, rng)
        began, last = time.process_time(), min(steps, done + _SAVE_STEPS)
        for step in range(done, last):
            learner.zero_grad()
            pull = float(np.interp(step, _HEAD_STEPS, (0, _HEAD_PULL)))
            for _ in range(_GROUPS):
                loss = learner(next(stream), rng, pull)
                loss.sum().backward()
                losses += loss.T.tolist()
            for part in (model, learner.head):
                torch.nn.utils.clip_grad_norm_(part.parameters(), 1.0)
            share = min((step + 1) / _WARM_STEPS, (steps - step) / steps / _COOLING, 1)
            for optimiser, rate in zip(optimisers, _RATES, strict=True):
                optimiser.param_groups[0]["lr"] = rate * share
                optimiser.step()
        for name, it in model.trained().items():
            mean[name].lerp_(it.detach(), min(1, (last - done) / steps / _MEAN_SHARE))
        done = last
        states = [part.state_dict() for part in parts]
        torch.save((done, states, mean), saved.with_suffix(".draft"))
        saved.with_suffix(".draft").replace(saved)
        # Halfway back to the start, it hears better than at either end.
        keep({it: mean[it].lerp(first[it], 0.5 if start else 0) for it in mean}, table)
        pace, (words, phonemes) = len(losses) / (time.process_time() - began), np.mean(losses, 0)
        print(f"{size}, step {done}: {words:.3f}, {phonemes:.2f}; {pace:.1f} a second", flush=True)
    return table
