"""Whisper in torch, over the same weights that a player's laptop has, with adapters to train."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from voice.assets.weights import Variables, count_layers, floats, open_variables

_HEAD = 64
_ENCODER_RANK, _DECODER_RANK = 16, 8


class _Int8Matrix:
    """Multiplies in 8 bits, which is twice as fast as floats on a processor without bfloat16."""

    def __init__(self, weight: Tensor) -> None:
        # Seven bits, because AVX2 adds pairs of products in sixteen.
        self._scale = weight.abs().amax(1).clamp_min(1e-12) / 63
        rounded = (weight / self._scale[:, None]).round().to(torch.int8).contiguous()
        self._packed = torch.ops.onednn.qlinear_prepack(rounded, None)
        self._zeros = torch.zeros(len(weight), dtype=torch.long)

    def __call__(self, rows: Tensor) -> Tensor:
        step = torch.maximum(rows.amax(1), -rows.amin(1)).clamp_min(1e-20)[:, None] / 127
        bytes_ = torch.addcdiv(torch.tensor(128.5), rows, step).to(torch.uint8)
        product = torch.ops.onednn.qlinear_pointwise(
            bytes_, 1.0, 128, self._packed, self._scale, self._zeros,
            None, 1.0, 0, torch.float32, "none", [], "",
        )  # fmt: skip
        return product.mul_(step)


class _Product(torch.autograd.Function):
    """rows @ (frozen + up @ down).T + bias, with no gradient for what is frozen."""

    @staticmethod
    def forward(ctx, rows: Tensor, layer: "_Dense", down: Tensor, up: Tensor) -> Tensor:
        narrow = rows @ down.T
        ctx.layer = layer
        ctx.save_for_backward(rows, narrow, down, up)
        return layer.forwards(rows).add_(layer.bias).addmm_(narrow, up.T)

    @staticmethod
    def backward(ctx, slope: Tensor) -> tuple[Tensor | None, ...]:
        rows, narrow, down, up = ctx.saved_tensors
        slope = slope.contiguous()
        thin = slope @ up
        return ctx.layer.backwards(slope).addmm_(thin, down), None, thin.T @ rows, slope.T @ narrow


class _Dense(nn.Module):
    def __init__(self, stock: Variables, name: str, rank: int) -> None:
        super().__init__()
        weight = _tensor(stock, f"{name}/weight")
        self.bias = _tensor(stock, f"{name}/bias")
        self.forwards, self.backwards = _Int8Matrix(weight), _Int8Matrix(weight.T)
        outputs, inputs = weight.shape
        self.down = nn.Parameter(torch.randn(rank, inputs) / inputs**0.5 / 2)
        self.up = nn.Parameter(torch.zeros(outputs, rank))

    def forward(self, rows: Tensor) -> Tensor:
        flat = _Product.apply(rows.reshape(-1, rows.shape[-1]), self, self.down, self.up)
        return flat.view(*rows.shape[:-1], -1)


class Whisper(nn.Module):
    """Its parts go by CTranslate2's names, so that an adapter says where it belongs."""

    def __init__(self, folder: Path, pieces: Sequence[int]) -> None:
        """It chooses among `pieces` of the vocabulary alone."""
        super().__init__()
        stock = open_variables(folder / "model.bin")
        self._layers = count_layers(stock)
        self.dense, self.changes, self._frozen = nn.ModuleDict(), nn.ParameterDict(), {}
        for name in stock:
            owner, _, part = name.rpartition("/")
            if "/linear_" in name:
                if part == "weight":
                    self.dense[owner] = _Dense(stock, owner, _rank(owner))
            elif stock[name].ndim and part != "weight_scale":
                self._frozen[name] = _tensor(stock, name)
                if part in ("gamma", "beta") or owner == "encoder/conv1":
                    self.changes[name] = nn.Parameter(torch.zeros_like(self._frozen[name]))
        self._pieces = self._value("decoder/embeddings/weight")[list(pieces)]
        self.width = self._pieces.shape[1]

    def decode(self, heard: Tensor, tokens: Tensor, scored: Tensor) -> Tensor:
        """The logits of the pieces that follow the `scored` ones of `tokens`."""
        rows = self._value("decoder/embeddings/weight")[tokens]
        rows = rows + self._value("decoder/position_encodings/encodings")[: tokens.shape[1]]
        for layer in range(self._layers):
            name = f"decoder/layer_{layer}"
            rows = rows + self._attend_to_self(f"{name}/self_attention", rows, causal=True)
            rows = rows + self._attend_to(heard, f"{name}/attention", rows)
            rows = rows + self._feed_forward(f"{name}/ffn", rows)
        return self._norm("decoder", rows[scored]) @ self._pieces.T

    def trained(self) -> dict[str, nn.Parameter]:
        """In the format of voice/assets/adapters.py."""
        changes = dict(self.changes.items())
        for name, layer in self.dense.items():
            changes |= {f"{name}/weight:up": layer.up, f"{name}/weight:down": layer.down}
        return changes

    def encode(self, rows: Tensor) -> Tensor:
        for name, stride in (("encoder/conv1", 1), ("encoder/conv2", 2)):
            weight, bias = self._value(f"{name}/weight"), self._value(f"{name}/bias")
            rows = functional.gelu(functional.conv1d(rows, weight, bias, stride, 1))
        positions = self._value("encoder/position_encodings/encodings")[: rows.shape[2]]
        rows = rows.transpose(1, 2).contiguous() + positions
        for layer in range(self._layers):
            name = f"encoder/layer_{layer}"
            rows = rows + self._attend_to_self(f"{name}/self_attention", rows, causal=False)
            rows = rows + self._feed_forward(f"{name}/ffn", rows)
        return self._norm("encoder", rows)

    def _value(self, name: str) -> Tensor:
        frozen = self._frozen[name]
        return frozen + self.changes[name] if name in self.changes else frozen

    def _norm(self, owner: str, rows: Tensor) -> Tensor:
        gamma, beta = (self._value(f"{owner}/layer_norm/{part}") for part in ("gamma", "beta"))
        return functional.layer_norm(rows, gamma.shape, gamma, beta)

    def _attend_to_self(self, name: str, rows: Tensor, causal: bool) -> Tensor:
        parts = self.dense[f"{name}/linear_0"](self._norm(name, rows)).chunk(3, -1)
        return self.dense[f"{name}/linear_1"](_attention(*parts, causal=causal))

    def _attend_to(self, heard: Tensor, name: str, rows: Tensor) -> Tensor:
        queries = self.dense[f"{name}/linear_0"](self._norm(name, rows))
        keys, values = self.dense[f"{name}/linear_1"](heard).chunk(2, -1)
        return self.dense[f"{name}/linear_2"](_attention(queries, keys, values, causal=False))

    def _feed_forward(self, name: str, rows: Tensor) -> Tensor:
        wide = functional.gelu(self.dense[f"{name}/linear_0"](self._norm(name, rows)))
        return self.dense[f"{name}/linear_1"](wide)


def _rank(name: str) -> int:
    """A matrix that holds queries, keys and values together gets more."""
    fused = name.endswith(("self_attention/linear_0", "/attention/linear_1"))
    return (_ENCODER_RANK if name.startswith("encoder") else _DECODER_RANK) * (1 + fused)


def _attention(queries: Tensor, keys: Tensor, values: Tensor, causal: bool) -> Tensor:
    heads = (it.unflatten(-1, (-1, _HEAD)).transpose(1, 2) for it in (queries, keys, values))
    mixed = functional.scaled_dot_product_attention(*heads, is_causal=causal)
    return mixed.transpose(1, 2).flatten(2)


def _tensor(stock: Variables, name: str) -> Tensor:
    return torch.from_numpy(floats(stock, name))
