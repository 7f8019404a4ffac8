"""Tunes the classifier's encoder on the examples, with torch. The networks must then be trained."""

import time
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from scripts.train.intents import examples
from scripts.train.intents.examples import Example
from scripts.train.intents.minilm import MiniLM
from voice.assets import store
from voice.understanding.classifier import PATCH, VERSION
from voice.understanding.encoder import read_tokenizer, word_shares
from voice.understanding.features import TAGS

_WIDTH, _BATCH = 384, 56
_MOST_PIECES = 16  # longer sentences cost much, and teach no more
_ENCODER_RATE, _HEAD_RATE = 2.5e-4, 6e-3
_WARM_UP = 0.12  # of the steps: the encoder is not to follow heads that know nothing yet
_SMOOTHING = 0.03
_WORD_WEIGHT = 0.3  # of a word's tag, against a sentence's meaning


class Sample(NamedTuple):
    example: Example
    pieces: list[int]
    owners: list[int | None]  # each piece's word


class Heads(nn.Module):
    """Linear, so that the encoder must do the work. They are thrown away afterwards."""

    def __init__(self, drawn: Sequence[Example]) -> None:
        super().__init__()
        self._heads: dict[str, dict[str, int]] = {}
        for head, value in sorted({label for it in drawn for label in it.labels.items()}):
            values = self._heads.setdefault(head, {})
            values[value] = len(values)
        self.sentence = nn.ModuleList(nn.Linear(_WIDTH, len(it)) for it in self._heads.values())
        self.word = nn.Linear(_WIDTH, len(TAGS))

    def loss(self, states: Tensor, batch: Sequence[Sample]) -> Tensor:
        shares = [torch.from_numpy(word_shares(it.owners, len(it.example.tagged))) for it in batch]
        tags = [TAGS.index(tag) for it in batch for _, tag in it.example.tagged]
        scores = torch.block_diag(*shares) @ self.word(states).flatten(0, 1)
        total, means = _WORD_WEIGHT * _error(scores, tags), states.mean(dim=1)
        for (head, values), layer in zip(self._heads.items(), self.sentence, strict=True):
            wanted = [values.get(it.example.labels.get(head, ""), -1) for it in batch]
            total = total + _error(layer(means), wanted)
        return total / _BATCH


def _error(scores: Tensor, wanted: list[int]) -> Tensor:
    return functional.cross_entropy(
        scores, torch.tensor(wanted), ignore_index=-1, reduction="sum", label_smoothing=_SMOOTHING
    )


def _batches(drawn: Sequence[Example], tokenizer: Tokenizer, rng: Random) -> list[list[Sample]]:
    """The sentences of a batch have one length, and so need no padding."""
    by_length: dict[int, list[Sample]] = {}
    for example in rng.sample(drawn, len(drawn)):
        encoded = tokenizer.encode(list(example.words), is_pretokenized=True)
        if len(encoded.ids) <= _MOST_PIECES:
            sample = Sample(example, encoded.ids, encoded.word_ids)
            by_length.setdefault(len(sample.pieces), []).append(sample)
    found = [it[at : at + _BATCH] for it in by_length.values() for at in range(0, len(it), _BATCH)]
    return rng.sample(found, len(found))


def main() -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    # The networks are trained on another draw, which the encoder cannot have learned by heart.
    folder, drawn = store.ensure("minilm"), examples.draw(seed=1)
    encoder, heads = MiniLM(folder / "model.onnx"), Heads(drawn)
    batches = _batches(drawn, read_tokenizer(folder), Random(0))
    groups = [
        {"params": [it for it in encoder.parameters() if it.requires_grad], "lr": _ENCODER_RATE},
        {"params": heads.parameters(), "lr": _HEAD_RATE},
    ]
    optimiser, steps = torch.optim.Adam(groups, betas=(0.9, 0.99), fused=True), len(batches)
    paces = [
        lambda step, rise=rise: min((step + 1) / (rise * steps), (1 - step / steps) / (1 - rise))
        for rise in (_WARM_UP, 0.01)
    ]
    schedule, losses = torch.optim.lr_scheduler.LambdaLR(optimiser, paces), []
    for step, batch in enumerate(batches):
        loss = heads.loss(encoder(torch.tensor([it.pieces for it in batch])), batch)
        loss.backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        losses.append(loss.item())
        if step % 20 == 0:
            print(f"{step}/{steps}: {np.mean(losses[-20:]):.2f}, {time.process_time():.0f} s")
    np.savez_compressed(PATCH, version=VERSION, patch=encoder.patch())
    print(f"{PATCH.name}: {PATCH.stat().st_size / 1e6:.1f} MB, in {time.process_time():.0f} s")


if __name__ == "__main__":
    main()
