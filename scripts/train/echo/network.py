"""The suppressor in torch, and its training. voice/audio/echo/suppressor.py runs it in numpy."""

from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from voice.audio.echo.clues import OVERALL, PER_BAND
from voice.audio.echo.spectra import BANDS

_LOCAL, _SUMMARY, _MEMORY, _ADVICE = 24, 4, 128, 6
_BATCH, _STRETCH = 32, 75  # blocks that the gradient goes back through
_HARM = 2.5  # what taking from a player costs, over leaving echo


class Network(nn.Module):
    """The same small layers judge every band, advised by one memory of them all."""

    def __init__(self) -> None:
        super().__init__()
        self.local = nn.Linear(PER_BAND, _LOCAL)
        self.place = nn.Parameter(torch.zeros(BANDS, _LOCAL))
        self.summary = nn.Linear(_LOCAL, _SUMMARY)
        self.gather = nn.Linear(BANDS * _SUMMARY + _LOCAL + OVERALL, _MEMORY)
        self.memory = nn.GRU(_MEMORY, _MEMORY, batch_first=True)
        self.advice = nn.Linear(_MEMORY, BANDS * _ADVICE)
        self.mix = nn.Linear(_LOCAL + _ADVICE, _LOCAL)
        self.gain = nn.Linear(_LOCAL, 1)
        self.present = nn.Linear(2 * _MEMORY, 2)

    def forward(self, bands: Tensor, overall: Tensor, state: Tensor) -> tuple[Tensor, ...]:
        local = torch.relu(self.local(bands) + self.place)
        summary = torch.cat([self.summary(local).flatten(2), local.mean(2), overall], -1)
        gathered = torch.relu(self.gather(functional.dropout(summary, 0.05, self.training)))
        memory, state = self.memory(gathered, state)
        advice = self.advice(memory).unflatten(-1, (BANDS, _ADVICE))
        gains = self.gain(torch.relu(self.mix(torch.cat([local, advice], -1))))[..., 0]
        return gains, self.present(torch.cat([memory, gathered], -1)), state


def _losses(network: Network, part: Mapping[str, Tensor], state: Tensor) -> tuple[Tensor, Tensor]:
    gains, present, state = network(part["bands"], part["overall"], state)
    active = part["active"][..., None]
    # The network gives the gain's square root, which tells faint echo from none.
    error = torch.sigmoid(gains) - part["gains"].sqrt()
    harm = 1 + (_HARM - 1) * (error < 0) * part["present"][..., :1]
    shaping = (active * part["weights"] * harm * error**2).mean()
    telling = functional.binary_cross_entropy_with_logits(present, part["present"], active)
    return torch.stack([20 * shaping, telling]), state.detach()


def train(
    examples: Mapping[str, np.ndarray], epochs: int, start: Mapping[str, np.ndarray] | None
) -> dict[str, np.ndarray]:
    """The first batch of scenes is kept out, and its losses are printed."""
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    data = {name: torch.from_numpy(values) for name, values in examples.items()}
    scenes, blocks = data["active"].shape
    batches, firsts = scenes // _BATCH - 1, range(0, blocks, _STRETCH)
    network = Network()
    if start is not None:
        network.load_state_dict({name: torch.from_numpy(it) for name, it in start.items()})
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 5e-3, total_steps=epochs * batches * len(firsts), pct_start=0.1
    )
    state = torch.zeros(1, _BATCH, _MEMORY)
    for epoch in range(epochs):
        total = torch.zeros(2)
        for chosen in (_BATCH + torch.randperm(scenes - _BATCH)).split(_BATCH)[:batches]:
            # Half start from another scene's memory, since an evening never starts afresh.
            state = state * (torch.rand(1, _BATCH, 1) < 0.5)
            for first in firsts:
                part = {k: v[chosen, first : first + _STRETCH].float() for k, v in data.items()}
                losses, state = _losses(network.train(), part, state)
                optimiser.zero_grad()
                losses.sum().backward()
                nn.utils.clip_grad_norm_(network.parameters(), 1.0)
                optimiser.step()
                schedule.step()
                total += losses.detach() / (batches * len(firsts))
        with torch.no_grad():
            unseen = {name: values[:_BATCH].float() for name, values in data.items()}
            kept_out, _ = _losses(network.eval(), unseen, torch.zeros_like(state))
        print(f"epoch {epoch}: {total.numpy().round(3)}, kept out {kept_out.numpy().round(3)}")
    return {name: it.numpy().astype(np.float16) for name, it in network.state_dict().items()}
