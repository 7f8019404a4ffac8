"""Writes a Whisper as two ONNX graphs, so that the ear can steer its search and score any word.

CTranslate2 has only its own beam search, which takes no prior. The decoder here takes any rows with
a mask, so one pass serves many readings that share their start.
"""

from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from voice.assets.weights import quantized

Weights = Callable[[str], NDArray[np.float32]]  # a copy of a variable, by CTranslate2's name
_HEAD = 64
_PAGE = 1 << 16  # weights that start on a page are mapped, and so are read only where they are used
_INLINE_BYTES = 1 << 14


def write_graphs(weights: Weights, layers: int, pieces: Sequence[int], target: Path) -> None:
    """The decoder gives the log probability of each of `pieces`, and of no other token."""
    _write_encoder(_Graph(weights, target / "encoder.onnx"), layers)
    _write_decoder(_Graph(weights, target / "decoder.onnx"), layers, pieces)


def _write_encoder(graph: "_Graph", layers: int) -> None:
    """From `mel` to the keys and the values that each layer of the decoder attends to."""
    rows = graph.input("mel", TensorProto.FLOAT, 3)
    for name, stride in (("encoder/conv1", 1), ("encoder/conv2", 2)):
        filters = (graph.variable(f"{name}/{part}") for part in ("weight", "bias"))
        rows = graph.op("Gelu", graph.op("Conv", rows, *filters, strides=[stride], pads=[1, 1]))
    rows = graph.op("Transpose", graph.op("Squeeze", rows, graph.shape(0)))
    rows = graph.op("Add", rows, graph.positions("encoder"))
    for layer in range(layers):
        name = f"encoder/layer_{layer}/self_attention"
        queries, keys, values = graph.split(
            graph.dense(f"{name}/linear_0", graph.norm(name, rows)), 3
        )
        mixed = graph.attend(queries, graph.as_keys(keys), graph.as_heads(values))
        rows = graph.op("Add", rows, graph.dense(f"{name}/linear_1", mixed))
        rows = graph.feed_forward(f"encoder/layer_{layer}/ffn", rows)
    heard = graph.norm("encoder", rows)
    for layer in range(layers):
        keys, values = graph.split(
            graph.dense(f"decoder/layer_{layer}/attention/linear_1", heard), 2
        )
        graph.output(f"keys_{layer}", graph.as_keys(keys))
        graph.output(f"values_{layer}", graph.as_heads(values))
    graph.save()


def _write_decoder(graph: "_Graph", layers: int, pieces: Sequence[int]) -> None:
    """`past_N` is layer N's keys and values of earlier rows, and `present_N` adds the new ones."""
    embeddings = graph.weights("decoder/embeddings/weight")
    projection = embeddings[list(pieces)]
    table, scales = quantized(embeddings)
    tokens, mask = (
        graph.input("tokens", TensorProto.INT64, 1),
        graph.input("mask", TensorProto.FLOAT, 2),
    )
    rows = graph.op("Cast", graph.op("Gather", graph.constant(table), tokens), to=TensorProto.FLOAT)
    rows = graph.op("Div", rows, graph.op("Gather", graph.constant(scales[:, None]), tokens))
    rows = graph.op("Add", rows, graph.positions("decoder"))
    for layer in range(layers):
        name = f"decoder/layer_{layer}/self_attention"
        queries, *fresh = graph.split(graph.dense(f"{name}/linear_0", graph.norm(name, rows)), 3)
        past = graph.input(f"past_{layer}", TensorProto.FLOAT, 2)
        present = graph.op("Concat", past, graph.op("Concat", *fresh, axis=1), axis=0)
        graph.output(f"present_{layer}", present)
        keys, values = graph.split(present, 2)
        mixed = graph.attend(queries, graph.as_keys(keys), graph.as_heads(values), mask)
        rows = graph.op("Add", rows, graph.dense(f"{name}/linear_1", mixed))
        name = f"decoder/layer_{layer}/attention"
        keys, values = (
            graph.input(f"{it}_{layer}", TensorProto.FLOAT, 3) for it in ("keys", "values")
        )
        mixed = graph.attend(graph.dense(f"{name}/linear_0", graph.norm(name, rows)), keys, values)
        rows = graph.op("Add", rows, graph.dense(f"{name}/linear_2", mixed))
        rows = graph.feed_forward(f"decoder/layer_{layer}/ffn", rows)
    graph.output(
        "odds", graph.op("LogSoftmax", graph.product(graph.norm("decoder", rows), projection))
    )
    graph.save()


class _Graph:
    """Values go by their names. Large weights are written out as they come, to spare memory."""

    def __init__(self, weights: Weights, path: Path) -> None:
        self.weights, self._path, self._data = weights, path, path.with_suffix(".bin")
        self._width = len(weights("encoder/layer_norm/gamma"))
        self._head = min(_HEAD, self._width)
        self._names = (f"v{number}" for number in count())
        self._nodes: list[Any] = []
        self._inputs: list[Any] = []
        self._outputs: list[Any] = []
        self._constants: list[Any] = []
        self._data.write_bytes(b"")

    def save(self) -> None:
        graph = helper.make_graph(
            self._nodes, "whisper", self._inputs, self._outputs, self._constants
        )
        sets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=sets, ir_version=9)
        self._path.write_bytes(model.SerializeToString())

    def input(self, name: str, kind: int, rank: int) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, [None] * rank))
        return name

    def output(self, name: str, value: str) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        self._outputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        self._nodes.append(
            helper.make_node(kind, inputs, [name := next(self._names)], **attributes)
        )
        return name

    def constant(self, array: NDArray[Any]) -> str:
        name = next(self._names)
        if array.nbytes <= _INLINE_BYTES:
            self._constants.append(numpy_helper.from_array(array, name))
            return name
        with self._data.open("ab") as file:
            file.write(bytes(-file.tell() % _PAGE))
            place = {"location": self._data.name, "offset": file.tell(), "length": array.nbytes}
            file.write(np.ascontiguousarray(array).data)
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = TensorProto(name=name, data_type=kind, dims=array.shape, data_location="EXTERNAL")
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._constants.append(tensor)
        return name

    def variable(self, name: str) -> str:
        return self.constant(self.weights(name))

    def shape(self, *sizes: int) -> str:
        return self.constant(np.array(sizes, np.int64))

    def positions(self, side: str) -> str:
        table = self.variable(f"{side}/position_encodings/encodings")
        return self.op("Gather", table, self.input("places", TensorProto.INT64, 1))

    def split(self, rows: str, parts: int) -> list[str]:
        names = [next(self._names) for _ in range(parts)]
        self._nodes.append(helper.make_node("Split", [rows], names, axis=-1, num_outputs=parts))
        return names

    def norm(self, owner: str, rows: str) -> str:
        parts = (self.variable(f"{owner}/layer_norm/{part}") for part in ("gamma", "beta"))
        return self.op("LayerNormalization", rows, *parts)

    def product(self, rows: str, matrix: NDArray[np.float32]) -> str:
        """In eight bits. Each row has its own scale, since a few of Whisper's are huge."""
        peaks = self.op("ReduceMax", self.op("Abs", rows), self.shape(-1))
        rounded, scales = quantized(matrix)
        factors = self.op("Div", rows, peaks), self.constant(rounded.T), self.constant(1 / scales)
        return self.op(
            "Mul", self.op("DynamicQuantizeMatMul", *factors, domain="com.microsoft"), peaks
        )

    def dense(self, name: str, rows: str) -> str:
        product = self.product(rows, self.weights(f"{name}/weight"))
        return self.op("Add", product, self.variable(f"{name}/bias"))

    def feed_forward(self, name: str, rows: str) -> str:
        wide = self.op("Gelu", self.dense(f"{name}/linear_0", self.norm(name, rows)))
        return self.op("Add", rows, self.dense(f"{name}/linear_1", wide))

    def as_heads(self, rows: str, order: Sequence[int] = (1, 0, 2)) -> str:
        return self.op(
            "Transpose", self.op("Reshape", rows, self.shape(0, -1, self._head)), perm=order
        )

    def as_keys(self, rows: str) -> str:
        return self.as_heads(rows, (1, 2, 0))

    def attend(self, queries: str, keys: str, values: str, mask: str | None = None) -> str:
        scaled = self.op("Mul", queries, self.constant(np.array(self._head**-0.5, np.float32)))
        scores = self.op("MatMul", self.as_heads(scaled), keys)
        shares = self.op("Softmax", self.op("Add", scores, mask) if mask else scores)
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=(1, 0, 2))
        return self.op("Reshape", mixed, self.shape(0, self._width))
