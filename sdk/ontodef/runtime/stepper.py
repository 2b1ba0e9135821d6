"""Runs an exported encoder once, and its decoder a token at a time, with the cache left on the device.

The encoder gives `memory_*`, which stays, and `state_*`, which the decoder replaces with its `next_state_*` at each
step. All have the batch as their first axis. The decoder also takes `tokens` [batch, rows] and `position` [1], and
gives `chances` [batch, rows, words].
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontodef.runtime.bundle import DECODER, ENCODER, Bundle
from ontodef.runtime.network import Floats
from ontodef.runtime.session import device_of, open_session

Arrays = Mapping[str, NDArray[Any]]

FIRST_STAGE = "first_"  # opens the file names of a model's second pair of graphs, where it has one


class Stepper:
    def __init__(self, bundle: Bundle, device: str, prefix: str = "") -> None:
        self._encoder = open_session(bundle.read(prefix + ENCODER), device)
        self.device = device_of(self._encoder)
        self._decoder = open_session(bundle.read(prefix + DECODER), self.device)
        self._floats = np.float16 if bundle.manifest.precision == "fp16" else np.float32

    def start(self, inputs: Arrays) -> "Decoding":
        binding = self._encoder.io_binding()
        arrays = {node.name: inputs[node.name] for node in self._encoder.get_inputs()}
        arrays = {
            name: np.ascontiguousarray(a, self._floats if a.dtype.kind == "f" else None) for name, a in arrays.items()
        }
        for name, array in arrays.items():
            binding.bind_cpu_input(name, array)
        names = [node.name for node in self._encoder.get_outputs()]
        for name in names:
            binding.bind_output(name, self.device)
        self._encoder.run_with_iobinding(binding)
        return Decoding(self._decoder, self.device, dict(zip(names, binding.get_outputs(), strict=True)))


class Decoding:
    def __init__(self, decoder: Any, device: str, values: dict[str, Any]) -> None:
        self._decoder, self._device = decoder, device
        self._inputs = {node.name for node in decoder.get_inputs()}
        self._states = [node.name.removeprefix("next_") for node in decoder.get_outputs() if node.name != "chances"]
        self._values = {name: value for name, value in values.items() if name in self._inputs}
        self._unread = {name: value for name, value in values.items() if name not in self._inputs}
        self._position = 0

    def encoded(self, name: str) -> NDArray[Any]:
        """One of the encoder's outputs."""
        return np.array((self._values | self._unread)[name].numpy())

    def step(self, tokens: NDArray[np.int64], **further: NDArray[Any]) -> Floats:
        binding = self._decoder.io_binding()
        arrays = {"tokens": tokens, "position": np.array([self._position], np.int64), **further}
        arrays = {name: np.ascontiguousarray(array) for name, array in arrays.items() if name in self._inputs}
        for name, array in arrays.items():
            binding.bind_cpu_input(name, array)
        for name, value in self._values.items():
            binding.bind_ortvalue_input(name, value)
        binding.bind_output("chances", "cpu")
        for name in self._states:
            binding.bind_output(f"next_{name}", self._device)
        self._decoder.run_with_iobinding(binding)
        chances, *states = binding.get_outputs()
        self._values.update(zip(self._states, states, strict=True))
        self._position += 1
        return np.array(chances.numpy(), np.float32)

    def keep(self, wanted: NDArray[np.bool_]) -> bool:
        """Drop the other classes from the batch. Refused on a GPU, where the copy would cost more than it saves."""
        if self._device != "cpu":
            return False
        from onnxruntime import OrtValue

        self._values = {name: OrtValue.ortvalue_from_numpy(v.numpy()[wanted]) for name, v in self._values.items()}
        return True
