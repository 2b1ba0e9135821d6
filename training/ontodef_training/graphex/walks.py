"""Random walks over the is_a graph, in both directions, and stage 1's batches."""

from collections.abc import Sequence

import numpy as np
from torch import Tensor

from ontodef.runtime.papers.genes import Rows
from ontodef.runtime.papers.vocabulary import Integers, padded
from ontodef_training.graphex.config import Walks
from ontodef_training.papers.writing import as_tensors
from ontodef_training.trainer import length_sorted_batches

_ARRIVALS_DRAWN = 2  # for each start, so that the candidates hold nodes that it does reach


def random_walks(neighbours: Sequence[Sequence[int]], count: int, length: int, seed: int) -> Integers:
    """[nodes, count, length]: P_{v,r}, which starts at v. A walk from a node without edges stays there."""
    rows = Rows.of([near or [node] for node, near in enumerate(neighbours)])
    generator = np.random.default_rng(seed)
    steps = [np.repeat(np.arange(len(neighbours))[:, None], count, axis=1)]
    for _ in range(length - 1):
        steps.append(rows.values[rows.starts[steps[-1]] + generator.integers(rows.sizes[steps[-1]])])
    return np.stack(steps, axis=2)


class WalkBatches:
    def __init__(self, texts: Sequence[Sequence[int]], walks: Integers, starts: int, settings: Walks) -> None:
        """`starts` limits an epoch to that many nodes, evenly spread."""
        self._texts, self._settings = texts, settings
        self._arrivals = walks[:, :, 1:].reshape(len(walks), -1)
        self._starts = np.arange(0, len(texts), max(len(texts) // starts, 1))

    def plan(self, batch_size: int, generator: np.random.Generator) -> list[list[int]]:
        batches = length_sorted_batches([0] * len(self._starts), batch_size, generator)
        return [self._starts[batch].tolist() for batch in batches]

    def load(self, indices: Sequence[int]) -> dict[str, Tensor]:
        generator = np.random.default_rng(indices)
        reached = self._arrivals[list(indices)]
        others = generator.choice(len(self._texts), min(self._settings.candidates, len(self._texts)), replace=False)
        candidates = np.union1d(generator.permuted(reached, axis=1)[:, :_ARRIVALS_DRAWN], others)
        return as_tensors(
            {
                "starts": padded([self._texts[node] for node in indices]),
                "candidates": padded([self._texts[node] for node in candidates]),
                "arrivals": (reached[:, :, None] == candidates).sum(axis=1, dtype=np.float32),
            }
        )
