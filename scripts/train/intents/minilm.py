"""MiniLM in torch, read from the file that players download, and written back as a patch to it."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn
from torch.nn import functional

_LAYERS, _HEADS = 6, 12
_FROZEN = 2  # layers at the bottom
_PARTS = {
    **{it: f"attention/self/{it}" for it in ("query", "key", "value")},
    "mix": "attention/output/dense",
    "widen": "intermediate/dense",
    "narrow": "output/dense",
}


class _File:
    def __init__(self, path: Path) -> None:
        self.bytes = path.read_bytes()
        graph = onnx.load_from_string(self.bytes).graph
        self.arrays = {it.name: to_array(it) for it in graph.initializer}
        self._inputs = {it.name: it.input for it in graph.node}

    def tensor(self, name: str) -> Tensor:
        return torch.from_numpy(self.arrays[name].astype(np.float32))

    def table(self, name: str) -> Tensor:
        steps = self.tensor(f"{name}_quantized") - self.tensor(f"{name}_zero_point")
        return steps * self.tensor(f"{name}_scale")

    def matrix_of(self, part: str) -> str:
        return self._inputs[f"/{part}/MatMul_quant"][1].removesuffix("_quantized")

    def norm(self, name: str) -> nn.Module:
        bias = self.tensor(f"{name}.LayerNorm.bias")
        norm = nn.LayerNorm(len(bias), eps=1e-12)
        norm.load_state_dict({"weight": self.tensor(f"{name}.LayerNorm.weight"), "bias": bias})
        return norm.requires_grad_(False)


class _Dense(nn.Module):
    """Runs on the file's own 8-bit steps, so that what is trained is what is played."""

    def __init__(self, file: _File, part: str) -> None:
        super().__init__()
        name = file.matrix_of(part)
        self.stored = file.arrays[f"{name}_quantized"]
        self._scale, self._rounded = file.tensor(f"{name}_scale"), file.table(name)
        self._range = int(self.stored.min()), int(self.stored.max())
        self._bias = file.tensor(f"{part.replace('/', '.')}.bias")
        # Each weight starts anywhere within its step, or small changes would all round away.
        within = (torch.rand(self.stored.shape) - 0.5) * 0.98
        self.weight = nn.Parameter(self._rounded + within * self._scale)

    @torch.no_grad()
    def steps(self) -> Tensor:
        return (self.weight / self._scale).round_().clamp_(*self._range)

    def forward(self, states: Tensor) -> Tensor:
        if self.weight.requires_grad:
            self._rounded = self.steps().mul_(self._scale)
        product = _Product.apply(states.flatten(0, 1), self.weight, self._rounded)
        return (product + self._bias).unflatten(0, states.shape[:2])


class _Product(torch.autograd.Function):
    """Multiplies by the rounded weight, and gives the slope to the exact one.

    On AMD's processors numpy multiplies a third faster than torch.
    """

    @staticmethod
    def forward(ctx, rows: Tensor, _exact: Tensor, rounded: Tensor) -> Tensor:
        ctx.rows, ctx.rounded = rows.detach().numpy(), rounded.numpy()
        return torch.from_numpy(ctx.rows @ ctx.rounded)

    @staticmethod
    def backward(ctx, slope: Tensor) -> tuple[Tensor | None, ...]:
        array = slope.contiguous().numpy()
        back = torch.from_numpy(array @ ctx.rounded.T) if ctx.needs_input_grad[0] else None
        return back, torch.from_numpy(ctx.rows.T @ array), None


class _Layer(nn.ModuleDict):
    def __init__(self, file: _File, number: int) -> None:
        name = f"encoder/layer.{number}"
        super().__init__({key: _Dense(file, f"{name}/{it}") for key, it in _PARTS.items()})
        self.first = file.norm(f"encoder.layer.{number}.attention.output")
        self.second = file.norm(f"encoder.layer.{number}.output")

    def forward(self, states: Tensor) -> Tensor:
        query, key, value = (
            self[it](states).unflatten(2, (_HEADS, -1)).transpose(1, 2)
            for it in ("query", "key", "value")
        )
        shares = (query @ key.mT * query.shape[-1] ** -0.5).softmax(-1)
        states = self.first(states + self.mix((shares @ value).transpose(1, 2).flatten(2)))
        change = self.narrow(functional.gelu(self.widen(states)))
        return self.second(states + change)


class MiniLM(nn.Module):
    def __init__(self, path: Path) -> None:
        super().__init__()
        file = _File(path)
        self._bytes = file.bytes
        self._pieces, self._places, self._kinds = (
            file.table(f"embeddings.{it}_embeddings.weight")
            for it in ("word", "position", "token_type")
        )
        self._norm = file.norm("embeddings")
        self.layers = nn.Sequential(*(_Layer(file, number) for number in range(_LAYERS)))
        self.layers[:_FROZEN].requires_grad_(False)

    def forward(self, pieces: Tensor) -> Tensor:
        """The sentences are all of one length."""
        given = self._pieces[pieces] + self._places[: pieces.shape[1]] + self._kinds[0]
        return self.layers(self._norm(given))

    def patch(self) -> np.ndarray:
        """What to add to each byte of the file."""
        patch = np.zeros(len(self._bytes), np.uint8)
        for dense in (it for it in self.modules() if isinstance(it, _Dense)):
            start = self._bytes.index(dense.stored.tobytes())
            change = dense.steps().numpy().astype(np.int16) - dense.stored
            patch[start : start + change.size] = change.ravel().astype(np.uint8)
        return patch
