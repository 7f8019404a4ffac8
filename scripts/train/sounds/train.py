"""Trains the network of voice.hearing.sounds.ear.Head. The only part that needs torch."""

from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from scripts.train.sounds.corpus import Example
from voice.hearing.sounds.ear import FEATURES, TABLE_VERSION
from voice.hearing.sounds.phones import PHONES

_BLOCKS = 4
_BATCH = 16


class _Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.entry = nn.Linear(1024, FEATURES)
        for block in range(_BLOCKS):
            self.add_module(f"block{block}", nn.Linear(3 * FEATURES, FEATURES))
        self.exit = nn.Linear(FEATURES, len(PHONES))

    def forward(self, pairs: torch.Tensor) -> torch.Tensor:
        hidden = self.entry(pairs)
        for block in range(_BLOCKS):
            padded = functional.pad(functional.layer_norm(hidden, [FEATURES]), (0, 0, 1, 1))
            context = torch.cat([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]], dim=2)
            hidden = hidden + _thinned(getattr(self, f"block{block}")(context).relu(), 0.15)
        return self.exit(functional.layer_norm(hidden, [FEATURES]))


def _thinned(rows: torch.Tensor, share: float) -> torch.Tensor:
    """Drops whole channels of a clip, which is cheaper than drawing for every frame."""
    kept = (torch.rand(len(rows), 1, rows.shape[2]) > share) / (1 - share)
    return rows * kept.to(rows.dtype)


def _batches(examples: list[Example], rng: np.random.Generator) -> list[list[Example]]:
    by_length: dict[int, list[Example]] = {}
    for number in rng.permutation(len(examples)):
        by_length.setdefault(len(examples[number].data), []).append(examples[number])
    batches = [g[n : n + _BATCH] for g in by_length.values() for n in range(0, len(g), _BATCH)]
    return [batches[number] for number in rng.permutation(len(batches))]


def train(examples: list[Example], epochs: int, table: Path, checkpoint: Path) -> None:
    """Goes on from `checkpoint`, which it writes after every epoch."""
    torch.manual_seed(0)
    sample = np.concatenate([example.data for example in examples[::20]]).astype(np.float32)
    mean, spread = np.tile(sample.mean(axis=0), 2), np.tile(sample.std(axis=0), 2)
    shift, scale = torch.from_numpy(mean), torch.from_numpy(1 / spread)
    network = _Network()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    done = 0
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        network.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    for epoch in range(done, epochs):
        torch.manual_seed(epoch)
        batches = _batches(examples, np.random.default_rng(epoch))
        total = 0.0
        for step, batch in enumerate(batches):
            progress = (epoch + step / len(batches)) / epochs
            optimiser.param_groups[0]["lr"] = 2e-3 * min(progress / 0.04 + 0.01, 1 - progress)
            rows = torch.from_numpy(np.stack([example.data for example in batch]))
            pairs = ((rows.reshape(len(batch), -1, 1024) - shift) * scale).bfloat16()
            with torch.autocast("cpu", torch.bfloat16):
                logits = network(_thinned(pairs, 0.15))
            loss = functional.ctc_loss(
                logits.float().log_softmax(2).transpose(0, 1),
                torch.tensor([p for example in batch for p in example.phones], dtype=torch.long),
                [pairs.shape[1]] * len(batch),
                [len(example.phones) for example in batch],
                reduction="sum",
                zero_infinity=True,
            )
            optimiser.zero_grad()
            (loss / _BATCH).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 20)
            optimiser.step()
            total += loss.item()
        torch.save((epoch + 1, network.state_dict(), optimiser.state_dict()), checkpoint)
        per_phone = total / sum(len(example.phones) for example in examples)
        print(f"epoch {epoch + 1} of {epochs}: loss {per_phone:.3f} a phoneme", flush=True)
    arrays = {name: value.numpy() for name, value in network.state_dict().items()}
    arrays["entry.weight"] = (arrays["entry.weight"] / spread).astype(np.float16)
    arrays["entry.bias"] = arrays["entry.bias"] - arrays["entry.weight"] @ mean
    small = {name: a.astype(np.float16) if a.ndim == 2 else a for name, a in arrays.items()}
    np.savez_compressed(table, version=TABLE_VERSION, blocks=_BLOCKS, **small)
