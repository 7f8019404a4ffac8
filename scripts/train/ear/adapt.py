"""Trains one Whisper's adapter. Run again, it goes on from its last checkpoint."""

import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from scripts.train.ear.examples import Example, groups
from scripts.train.ear.material import Material
from scripts.train.ear.network import Whisper
from scripts.train.ear.parameters import keep, take
from voice.assets import store
from voice.data import MODELS
from voice.hearing.whisper.engine import START
from voice.hearing.whisper.mel import features

_GROUPS = 2  # passes in a step
_WARM_STEPS, _SAVE_STEPS = 20, 50
_COOLING = 0.7  # the share of the steps over which the rate falls to nothing
_RATE, _MATRIX_RATE = 4e-4, 9e-4
_LATER_SHARE = 0.7  # of those rates, in each stage after the first
_DECODER_SHARE = 0.35  # of that rate: it has little to learn, and English to forget


class _Orthogonal(torch.optim.Optimizer):
    """Muon (Jordan et al. 2024). A few directions swamp Whisper's gradients: this evens them."""

    def __init__(self, matrices: dict[str, Tensor], rate: float) -> None:
        super().__init__(matrices.values(), {"lr": rate})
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


def loss_of(model: Whisper, tokenizer: Tokenizer, group: Sequence[Example]) -> Tensor:
    """For each example. A sentence counts for more than a word, but not for each of its words."""
    start, end = list(map(tokenizer.token_to_id, START)), tokenizer.token_to_id("<|endoftext|>")
    texts = [
        [*(tokenizer.encode(f" {text}", add_special_tokens=False).ids if text else ()), end]
        for text, _ in group
    ]
    longest = max(map(len, texts))
    tokens = torch.tensor([start + ids + [end] * (longest - len(ids)) for ids in texts])
    lengths = torch.tensor(list(map(len, texts)))[:, None]
    places = torch.arange(tokens.shape[1] - 1) - (len(start) - 1)
    scored = (places >= 0) & (places < lengths)
    mels = torch.from_numpy(np.concatenate([features(samples) for _, samples in group]))
    logits = model(mels, tokens[:, :-1], scored)
    losses = torch.zeros(scored.shape)
    losses[scored] = functional.cross_entropy(logits, tokens[:, 1:][scored], reduction="none")
    return losses.sum(1) / (lengths[:, 0] / 4).clamp_min(1).sqrt()


def adapt(material: Material, work: Path, size: str, steps: int, stage: int) -> Whisper:
    """Each stage after 0 starts from the shipped adapter, and draws examples of its own."""
    torch.manual_seed(0)
    folder, saved = store.ensure(f"whisper-{size}"), work / f"{size}-{stage}.pt"
    model, tokenizer = Whisper(folder), Tokenizer.from_file(str(folder / "tokenizer.json"))
    if stage:
        take(model.trained(), MODELS / "ear" / f"whisper-{size}.npz")
    start = {name: it.detach().clone() for name, it in model.trained().items()}
    optimisers = [
        torch.optim.Adam(model.changes.parameters(), _RATE, betas=(0.9, 0.98)),
        _Orthogonal(dict(model.dense.named_parameters()), _MATRIX_RATE),
    ]
    parts, done = [model, *optimisers], 0
    if saved.exists():
        done, states = torch.load(saved)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    while done < steps:
        # Seeded anew at each checkpoint, so that a stop changes nothing.
        stream, losses = groups(material, np.random.default_rng([stage, done])), []
        began, last = time.process_time(), min(steps, done + _SAVE_STEPS)
        for step in range(done, last):
            model.zero_grad()
            for _ in range(_GROUPS):
                loss = loss_of(model, tokenizer, next(stream))
                loss.sum().backward()
                losses += loss.tolist()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            share = min((step + 1) / _WARM_STEPS, (steps - step) / steps / _COOLING, 1)
            for optimiser, rate in zip(optimisers, (_RATE, _MATRIX_RATE), strict=True):
                optimiser.param_groups[0]["lr"] = rate * share * (_LATER_SHARE if stage else 1)
                optimiser.step()
        done = last
        torch.save((done, [part.state_dict() for part in parts]), saved.with_suffix(".draft"))
        saved.with_suffix(".draft").replace(saved)
        keep(model.trained(), work / f"whisper-{size}.npz")
        pace = len(losses) / (time.process_time() - began)
        print(f"{size}, step {done}: loss {np.mean(losses):.3f}, {pace:.1f} a second", flush=True)
    if stage:  # halfway back, it hears new speakers better than at either end
        halfway = {name: it.lerp(start[name], 0.5) for name, it in model.trained().items()}
        keep(halfway, work / f"whisper-{size}.npz")
    return model
