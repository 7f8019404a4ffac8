"""Moves a network's trained parameters to and from a table of models/ear."""

from collections.abc import Mapping
from pathlib import Path

import torch
from torch import nn

from voice.assets.tables import read_table, write_table


def keep(parameters: Mapping[str, torch.Tensor], table: Path) -> None:
    write_table(table, {name: it.detach().numpy() for name, it in parameters.items()})


@torch.no_grad()
def take(parameters: Mapping[str, nn.Parameter], table: Path) -> None:
    arrays = read_table(table)
    for name, parameter in parameters.items():
        parameter.copy_(torch.from_numpy(arrays[name]))
