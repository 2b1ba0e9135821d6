"""The small perceptrons that rank and judge drafts. At this size, numpy is quicker than a runtime session."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Network:
    layers: tuple[tuple[Floats, Floats], ...]  # weights [in, out] and biases; ReLU between them

    def __call__(self, rows: Floats) -> Floats:
        """[rows, features] -> [rows, outputs], each between 0 and 1."""
        for weights, biases in self.layers[:-1]:
            rows = np.maximum(rows @ weights + biases, 0)
        weights, biases = self.layers[-1]
        return (0.5 + 0.5 * np.tanh((rows @ weights + biases) / 2)).astype(np.float32)

    def tensors(self, name: str) -> dict[str, Floats]:
        parts = ("weights", "biases")
        return {
            f"{name}.{depth}.{part}": np.ascontiguousarray(tensor)
            for depth, layer in enumerate(self.layers)
            for part, tensor in zip(parts, layer, strict=True)
        }

    @classmethod
    def from_tensors(cls, tensors: Mapping[str, Floats], name: str) -> "Network":
        depth = sum(key.startswith(f"{name}.") for key in tensors) // 2
        return cls(tuple((tensors[f"{name}.{i}.weights"], tensors[f"{name}.{i}.biases"]) for i in range(depth)))
