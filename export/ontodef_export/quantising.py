"""int8 weights, with a scale for each row. Activations stay in fp32, so an answer never depends on its batch."""

import numpy as np
import onnx
from onnx import helper, numpy_helper

_FEWEST_WEIGHTS = 4096


def quantised(model: onnx.ModelProto) -> onnx.ModelProto:
    """ONNX Runtime multiplies the scales back in as it loads: the file is a quarter of the size, the speed the same."""
    graph = model.graph
    nodes = []
    for tensor in list(graph.initializer):
        weights = numpy_helper.to_array(tensor)
        if weights.dtype != np.float32 or weights.ndim < 2 or weights.size < _FEWEST_WEIGHTS:
            continue
        scales = np.maximum(np.abs(weights).max(axis=-1, keepdims=True), 1e-12) / np.float32(127)
        name = tensor.name
        tensor.CopyFrom(numpy_helper.from_array(np.round(weights / scales).astype(np.int8), f"{name}.int8"))
        graph.initializer.append(numpy_helper.from_array(scales, f"{name}.scales"))
        nodes += [
            helper.make_node("Cast", [f"{name}.int8"], [f"{name}.steps"], to=onnx.TensorProto.FLOAT),
            helper.make_node("Mul", [f"{name}.steps", f"{name}.scales"], [name]),
        ]
    nodes += list(graph.node)
    del graph.node[:]
    graph.node.extend(nodes)
    return model
