"""How near the encoder comes to the machine's best rate for int8 matrix products."""

import math
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from postedit.detect.encoder import manifest, prepared
from postedit.detect.encoder.model import Encoder
from postedit.detect.encoder.runtime import _session
from postedit.detect.pair import Pair

SHAPES = ((320, 768, 768), (320, 768, 3072), (320, 3072, 768), (1024, 1024, 1024))
SECONDS = 0.7


def _product_rate(folder, cores, rows, inner, columns):
    """Operations a second of one bare product, with packed weights, on every core at once."""
    random = np.random.default_rng(0)
    weights = numpy_helper.from_array(random.integers(-63, 64, (inner, columns), np.int8), "w")
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["x", "w"], ["y"])],
        "product",
        [helper.make_tensor_value_info("x", TensorProto.UINT8, None)],
        [helper.make_tensor_value_info("y", TensorProto.INT32, None)],
        [weights],
    )
    model = helper.make_model(graph, ir_version=10, opset_imports=[helper.make_opsetid("", 20)])
    onnx.save(model, folder / "product.onnx")
    session = _session(folder / "product.onnx")
    inputs = {"x": random.integers(0, 256, (rows, inner), np.uint8)}

    def repeat(_):
        session.run(None, inputs)
        started, done = time.perf_counter(), 0
        while (seconds := time.perf_counter() - started) < SECONDS:
            session.run(None, inputs)
            done += 1
        return done / seconds

    with ThreadPoolExecutor(cores) as pool:
        return 2 * rows * inner * columns * sum(pool.map(repeat, range(cores)))


def ceiling(folder, cores):
    return max(_product_rate(folder, cores, *shape) for shape in SHAPES)


def reached(model, segments, cores):
    """Operations a second in the int8 products alone, over the whole time from text to channels."""
    found = manifest.find(model)
    graph = onnx.load(prepared.locate(found) / prepared.DETECTOR, load_external_data=False).graph
    matrices = [t.dims for t in graph.initializer if t.data_type == TensorProto.INT8]
    weights = sum(math.prod(dims) for dims in matrices if len(dims) == 2)
    tokens = []
    with ThreadPoolExecutor(cores) as pool:
        encoder = Encoder(found, pool)
        pairs, run_batch = [Pair(segment) for segment in segments], encoder.network.run_batch
        list(encoder.read(pairs[:8]))

        def counted(prompts):
            tokens.extend(len(prompt.ids) for prompt in prompts)
            return run_batch(prompts)

        encoder.network.run_batch = counted
        started = time.perf_counter()
        list(encoder.read(pairs))
        return 2 * weights * sum(tokens) / (time.perf_counter() - started)
