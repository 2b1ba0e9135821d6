"""The two small networks that ship in the package. `ontodef train granularity` makes them."""

from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime

from ontodef.errors import ModelError
from ontodef.granularity.cache import Array

FOLDER = Path(__file__).parent / "weights"
LEVELS, PARENTS = "levels.onnx", "parents.onnx"


def single_threaded(network: bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])


@cache
def _session(path: Path) -> onnxruntime.InferenceSession:
    try:
        return single_threaded(path.read_bytes())
    except Exception as error:  # onnxruntime's errors share no base class
        raise ModelError(f"{path} is missing or damaged. Install ontodef again.") from error


def run(name: str, features: Array) -> Array:
    """(rows, features) -> logits."""
    return np.asarray(_session(FOLDER / name).run(None, {"features": features.astype(np.float32)})[0], np.float64)
