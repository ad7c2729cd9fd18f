"""Write the encoder as an ONNX graph, in float32 or int8.

A batch holds sequences of one length, so there is no padding, and every int8 scale belongs to one
token. A sequence's result therefore does not depend on the others in its batch.
"""

from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import ArrayLike
from onnx import NodeProto, TensorProto, helper, numpy_helper

from postedit.detect.encoder.arrays import Floats
from postedit.detect.encoder.weights import Weights

_CONTRIBUTED = {"Gelu", "MatMulIntegerToFloat", "MultiHeadAttention"}
_GELU_FLOOR = 0.17


class _Graph:
    """Nodes, with their large constants streamed to a file beside the graph."""

    def __init__(self, data: BinaryIO) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self.data = data
        self._names = count()

    def constant(self, value: ArrayLike) -> str:
        array, name = np.asarray(value), f"c{len(self.constants)}"
        if array.nbytes < 1 << 16:
            self.constants.append(numpy_helper.from_array(array, name))
            return name
        tensor = TensorProto(
            name=name,
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        place = {"location": Path(self.data.name).name, "offset": self.data.tell()}
        for key, entry in (place | {"length": array.nbytes}).items():
            tensor.external_data.add(key=key, value=str(entry))
        self.data.write(array.tobytes())
        self.constants.append(tensor)
        return name

    def many(self, size: int, op: str, *inputs: str | ArrayLike, **attributes: Any) -> list[str]:
        names = [x if isinstance(x, str) else self.constant(x) for x in inputs]
        outputs = [f"n{next(self._names)}" for _ in range(size)]
        domain = "com.microsoft" if op in _CONTRIBUTED else ""
        self.nodes.append(helper.make_node(op, names, outputs, domain=domain, **attributes))
        return outputs

    def __call__(self, op: str, *inputs: str | ArrayLike, **attributes: Any) -> str:
        return self.many(1, op, *inputs, **attributes)[0]

    def save(self, path: Path, inputs: Mapping[str, int], outputs: Mapping[str, str]) -> None:
        named = [helper.make_node("Identity", [node], [name]) for name, node in outputs.items()]
        graph = helper.make_graph(
            self.nodes + named,
            path.stem,
            [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items()],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self.constants,
        )
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, ir_version=10, opset_imports=opsets)
        path.write_bytes(model.SerializeToString())


class _Transformer:
    def __init__(self, graph: _Graph, weights: Weights, peaks: Mapping[str, Floats] | None) -> None:
        self.node, self.weights, self.peaks = graph, weights, peaks
        self.taps: dict[str, str] = {}
        self.matrices: list[str] = []

    def dense(self, x: str, weight: Floats, bias: Floats) -> str:
        return self.node("Add", self.node("MatMul", x, weight.T), bias)

    def linear(self, x: str, layer: int, part: str) -> str:
        node, name = self.node, f"peak.{layer}.{part}"
        weight, bias = self.weights.linear(layer, part)
        if self.peaks is None:
            self.taps[name] = node("ReduceMax", node("Abs", x), [0], keepdims=0)
            return self.dense(x, weight, bias)
        if part == "shrink":
            # GELU barely goes below zero, so nearly all 256 steps can serve the positive side.
            zero, peak = 16, node("ReduceMax", x, [-1])
            step = node("Mul", peak, np.float32(1 / (255 - zero)))
            step = node("Max", step, np.float32(_GELU_FLOOR / zero))
        else:
            if part != "mix":
                # A few channels of a layer norm are far larger than the rest and would take all
                # the steps. Part of their size moves into the weights, as in SmoothQuant.
                excess = np.sqrt(np.maximum(self.peaks[name] / np.median(self.peaks[name]), 1))
                x, weight = node("Mul", x, 1 / excess), weight * excess
            low = node("Neg", node("ReduceMin", x, [-1]))
            zero, peak = 128, node("Max", node("ReduceMax", x, [-1]), low, np.float32(1e-6))
            step = node("Mul", peak, np.float32(1 / 127))
        steps = node("Reshape", step, [-1])
        zeros = node("Expand", np.uint8(zero), node("Shape", steps))
        scale = np.maximum(np.abs(weight).max(1), 1e-12) / 127
        self.matrices.append(node.constant((weight.T / scale).round().astype(np.int8)))
        quantised = node("QuantizeLinear", x, steps, zeros, axis=0)
        product = node(
            "MatMulIntegerToFloat", quantised, self.matrices[-1], step, scale, np.uint8(zero)
        )
        return node("Add", product, bias)

    def norm(self, x: str, layer: int | None = None, part: str = "") -> str:
        scale, bias = self.weights.norm(layer, part)
        return self.node("LayerNormalization", x, scale, bias, epsilon=self.weights.epsilon)

    def states(self, depth: int) -> str:
        """The hidden states after `depth` layers, as (sequence, token, channel)."""
        node, weights = self.node, self.weights
        shape = node("Shape", "sides")
        batched = node("Concat", shape, [-1], axis=0)
        places = node("Slice", weights.positions(), [0], node("Slice", shape, [1], [2]), [0])
        words = node("Cast", "words", to=TensorProto.FLOAT)
        x = node("Add", node("Add", words, places), node("Gather", weights.sides(), "sides"))
        x = self.norm(node("Reshape", x, [-1, weights.width]))
        for layer in range(depth):
            joint = node("Reshape", self.linear(x, layer, "qkv"), batched)
            qkv = node.many(3, "Split", joint, axis=-1, num_outputs=3)
            seen = node("MultiHeadAttention", *qkv, num_heads=weights.heads)
            mixed = self.linear(node("Reshape", seen, [-1, weights.width]), layer, "mix")
            x = self.norm(node("Add", mixed, x), layer, "norm1")
            grown = node("Gelu", self.linear(x, layer, "grow"))
            x = self.norm(node("Add", self.linear(grown, layer, "shrink"), x), layer, "norm2")
        return node("Reshape", x, batched)

    def heads(self, states: str, slot: int) -> dict[str, str]:
        node, delta, outputs = self.node, self.weights.delta, {}
        if "token.weight" in delta:
            outputs["token"] = self.dense(states, delta["token.weight"], delta["token.bias"])
        if "segment.weight" in delta:
            # The slot is taken twice: a product with a single row takes another kernel, and its
            # last bits would differ from those of the same sequence in a batch.
            x = node("Gather", states, [slot, slot], axis=1)
            x = node("Gelu", self.dense(x, delta["slot.0.weight"], delta["slot.0.bias"]))
            x = node("LayerNormalization", x, delta["slot.2.weight"], delta["slot.2.bias"])
            x = self.dense(x, delta["segment.weight"], delta["segment.bias"])
            outputs["segment"] = node("Gather", x, 0, axis=1)
        return outputs

    def unsign(self) -> None:
        """Shift the int8 matrices to uint8 as the graph loads; the products stay the same."""
        node, body = self.node, self.node.nodes
        node.nodes, shifted = [], {}
        for matrix in self.matrices:
            wide = node("Add", node("Cast", matrix, to=TensorProto.INT32), np.int32(128))
            shifted[matrix] = node("Cast", wide, to=TensorProto.UINT8)
        for product in body:
            if product.op_type == "MatMulIntegerToFloat":
                product.input[1] = shifted[product.input[1]]
                product.input.append(node.constant(np.uint8(128)))
        node.nodes += body


def write(
    path: Path,
    weights: Weights,
    *,
    slot: int = 0,
    depth: int | None = None,
    peaks: Mapping[str, Floats] | None = None,
) -> None:
    """Write the detector, or with `depth` an embedder that stops at that layer.

    Without `peaks` the graph is float32 and also gives each product's peak input a channel. Given
    those it is int8, and has a twin `NAME.unsigned.onnx` for CPUs on which int8 products saturate.
    """
    inputs = {"words": TensorProto.FLOAT16, "sides": TensorProto.INT64}
    with path.with_suffix(".bin").open("wb") as data:
        graph = _Graph(data)
        transformer = _Transformer(graph, weights, peaks)
        states = transformer.states(min(depth or weights.depth, weights.depth))
        outputs = {"states": states} if depth else transformer.heads(states, slot)
        graph.save(path, inputs, outputs | transformer.taps)
        if peaks is not None:
            transformer.unsign()
            graph.save(path.with_suffix(".unsigned.onnx"), inputs, outputs)


def write_probe(path: Path) -> None:
    """A graph that multiplies `x` by a matrix of 127s, to show whether this CPU saturates."""
    with path.open("wb") as data:
        graph = _Graph(data)
    one, matrix = np.float32(1), np.full((64, 16), 127, np.int8)
    product = graph("MatMulIntegerToFloat", "x", matrix, one, one)
    graph.save(path, {"x": TensorProto.UINT8}, {"product": product})
