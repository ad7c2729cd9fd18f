"""Write the encoder as an ONNX graph, in float32 or int8.

A batch holds sequences of one length, so there is no padding, and every int8 scale belongs to one
token. A sequence's result therefore does not depend on the others in its batch.
"""

from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from onnx import NodeProto, TensorProto, helper, numpy_helper

from postedit.detect.encoder.arrays import Floats
from postedit.detect.encoder.weights import Weights

_CONTRIBUTED = {"Gelu", "MatMulIntegerToFloat"}
_GELU_FLOOR = 0.17
_LEVEL, _LEAST_SCALE = 0.1, 0.02
"""Smaller values would make a bias inside a matrix magnify the rounding."""
Affine = tuple[Floats, Floats]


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

    def __call__(self, op: str, *inputs: str | ArrayLike, **attributes: Any) -> str:
        names = [x if isinstance(x, str) else self.constant(x) for x in inputs]
        output = f"n{next(self._names)}"
        domain = "com.microsoft" if op in _CONTRIBUTED else ""
        self.nodes.append(helper.make_node(op, names, [output], domain=domain, **attributes))
        return output

    def save(self, path: Path, inputs: Mapping[str, int], outputs: Mapping[str, str]) -> None:
        named = [helper.make_node("Identity", [node], [name]) for name, node in outputs.items()]
        graph = helper.make_graph(
            self.nodes + named,
            path.stem,
            [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items()],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self.constants,
        )
        opsets = [helper.make_opsetid("", 23), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, ir_version=11, opset_imports=opsets)
        path.write_bytes(model.SerializeToString())


class _Normed(NamedTuple):
    name: str
    shift: Floats
    """What has been added to the layer norm's true output."""
    probe: Floats | None
    """Its product with any token's output is 1, so a matrix can carry a bias on it."""


class _Quantised(NamedTuple):
    values: str
    step: str
    zero: int
    excess: Floats | float
    """By how much each channel was shrunk, which the weights must make up for."""


class _Transformer:
    def __init__(self, graph: _Graph, weights: Weights, peaks: Mapping[str, Floats] | None) -> None:
        self.node, self.weights, self.peaks = graph, weights, peaks
        self.taps: dict[str, str] = {}
        self.matrices: list[str] = []
        self._zeros: dict[int, str] = {}

    def dense(self, x: str, weight: Floats, bias: Floats) -> str:
        return self.node("Add", self.node("MatMul", x, weight.T), bias)

    def quantised(self, x: str, layer: int, part: str) -> _Quantised | str:
        node, name = self.node, f"peak.{layer}.{part}"
        if self.peaks is None:
            self.taps[name] = node("ReduceMax", node("Abs", x), [0], keepdims=0)
            return x
        excess: Floats | float = 1
        if part == "shrink":
            # GELU barely goes below zero, so nearly all 256 steps can serve the positive side.
            zero, peak = 16, node("ReduceMax", x, [-1])
            step = node("Mul", peak, np.float32(1 / (255 - zero)))
            step = node("Max", step, np.float32(_GELU_FLOOR / zero))
        else:
            if part != "mix":
                # A few channels of a layer norm are far larger than the rest and would take all
                # the steps. Part of their size moves into the weights, as in SmoothQuant.
                peaks = self.peaks[name]
                excess = np.sqrt(np.maximum(peaks / np.median(peaks), 1))
                x = node("Mul", x, 1 / excess)
            low = node("Neg", node("ReduceMin", x, [-1]))
            zero, peak = 128, node("Max", node("ReduceMax", x, [-1]), low, np.float32(1e-6))
            step = node("Mul", peak, np.float32(1 / 127))
        steps = node("Reshape", step, [-1])
        if zero not in self._zeros:
            self._zeros[zero] = node("Expand", np.uint8(zero), node("Shape", steps))
        values = node("QuantizeLinear", x, steps, self._zeros[zero], axis=0)
        return _Quantised(values, step, zero, excess)

    def product(self, x: _Quantised | str, weight: Floats) -> str:
        node = self.node
        if isinstance(x, str):
            return node("MatMul", x, weight.T)
        weight = weight * x.excess
        scale = np.maximum(np.abs(weight).max(1), 1e-12) / 127
        self.matrices.append(node.constant((weight.T / scale).round().astype(np.int8)))
        return node(
            "MatMulIntegerToFloat", x.values, self.matrices[-1], x.step, scale, np.uint8(x.zero)
        )

    def normed(self, x: str, norm: Affine, coming: Floats) -> _Normed:
        """A layer norm that also adds `coming`, the bias of the block that it feeds."""
        scale, bias = norm
        shift, probe = coming, None
        if scale.min() > _LEAST_SCALE:
            # Divided by the scale, a layer norm's outputs always have the same sum. A shift of
            # every channel alike sets that sum, and the next layer norm does not notice it.
            shift = coming + _LEVEL - np.average(bias + coming, weights=1 / scale)
            probe = 1 / scale / (1 / scale).sum() / _LEVEL
        return _Normed(self.norm(x, (scale, bias + shift)), shift, probe)

    def norm(self, x: str, norm: Affine) -> str:
        return self.node("LayerNormalization", x, *norm, epsilon=self.weights.epsilon)

    def linear(self, x: _Normed, given: _Quantised | str, weight: Floats, bias: Floats) -> str:
        """With the bias inside the matrix where it can be, which saves a pass over the output."""
        bias = bias - weight @ x.shift
        if x.probe is None:
            return self.node("Add", self.product(given, weight), bias)
        return self.product(given, weight + np.outer(bias, x.probe))

    def attention(self, x: str, norm: Affine, layer: int, batched: str) -> str:
        node, weights = self.node, self.weights
        mix, bias = weights.linear(layer, "mix")
        normed = self.normed(x, norm, bias)
        given = self.quantised(normed.name, layer, "qkv")
        thirds = zip(*(np.split(joint, 3) for joint in weights.linear(layer, "qkv")), strict=True)
        qkv = [node("Reshape", self.linear(normed, given, *third), batched) for third in thirds]
        seen = node("Attention", *qkv, q_num_heads=weights.heads, kv_num_heads=weights.heads)
        given = self.quantised(node("Reshape", seen, [-1, weights.width]), layer, "mix")
        return node("Add", self.product(given, mix), normed.name)

    def feed_forward(self, x: str, layer: int) -> str:
        node, weights = self.node, self.weights
        shrink, bias = weights.linear(layer, "shrink")
        normed = self.normed(x, weights.norm(layer, "norm1"), bias)
        given = self.quantised(normed.name, layer, "grow")
        grown = node("Gelu", self.linear(normed, given, *weights.linear(layer, "grow")))
        return node(
            "Add", self.product(self.quantised(grown, layer, "shrink"), shrink), normed.name
        )

    def states(self, depth: int) -> str:
        """The hidden states after `depth` layers, as (sequence, token, channel)."""
        node, weights = self.node, self.weights
        shape = node("Shape", "sides")
        batched = node("Concat", shape, [-1], axis=0)
        places = node("Slice", weights.positions(), [0], node("Slice", shape, [1], [2]), [0])
        words = node("Cast", "words", to=TensorProto.FLOAT)
        x = node("Add", node("Add", words, places), node("Gather", weights.sides(), "sides"))
        x, norm = node("Reshape", x, [-1, weights.width]), weights.norm()
        for layer in range(depth):
            x = self.feed_forward(self.attention(x, norm, layer, batched), layer)
            norm = weights.norm(layer, "norm2")
        return node("Reshape", self.norm(x, norm), batched)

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
