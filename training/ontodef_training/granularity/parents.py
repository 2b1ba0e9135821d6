"""The MLP that ranks parents. It learns by placing each class again as if it were new."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn

from ontodef.granularity.progress import with_progress
from ontodef.ontology.graph import Graph
from ontodef.ontology.terms import Term
from ontodef.placement.candidates import candidates_for
from ontodef.placement.ranking import label_encoder
from ontodef_training.splits import Part, SplitOntology
from ontodef_training.trainer import length_sorted_batches

_WITHOUT_ENCODER = 0.2  # the share of requests shown as they are when the encoder is missing
_STRANGERS = 3  # random classes among the candidates, as a misplaced class's parent would be
_MASKED = -1e4


class Ranker(nn.Module):
    def __init__(self, features: int, hidden: int) -> None:
        super().__init__()
        self.network = nn.Sequential(
            nn.Linear(features, hidden),
            nn.ReLU(),
            nn.Linear(hidden, hidden // 2),
            nn.ReLU(),
            nn.Linear(hidden // 2, 1),
            nn.Flatten(-2),
        )

    def forward(self, features: Tensor, is_candidate: Tensor, is_parent: Tensor) -> Tensor:
        """The loss, with any of a class's parents a right answer. `features` is (requests, candidates, features)."""
        logits: Tensor = self.network(features).float().masked_fill(~is_candidate, _MASKED)
        return (logits.logsumexp(1) - logits.masked_fill(~is_parent, _MASKED).logsumexp(1)).mean()


class ParentRequests:
    def __init__(self, ontologies: Sequence[SplitOntology], part: Part, most: int) -> None:
        self.requests = [
            request
            for ontology in with_progress(ontologies, f"Placing the {part} part", len(ontologies), "ontologies")
            for request in _requests(ontology.graph, ontology.parts[part][:most])
        ]

    def plan(self, batch_size: int, generator: np.random.Generator) -> list[list[int]]:
        return length_sorted_batches([len(features) for features, _ in self.requests], batch_size, generator)

    def load(self, indices: Sequence[int]) -> Mapping[str, Tensor]:
        features, is_parent = zip(*(self.requests[i] for i in indices), strict=True)
        columns = {"features": features, "is_candidate": map(torch.ones_like, is_parent), "is_parent": is_parent}
        batch = {name: nn.utils.rnn.pad_sequence(list(column), batch_first=True) for name, column in columns.items()}
        return batch | {"features": batch["features"].float()}


def _requests(graph: Graph, terms: Sequence[Term]) -> Iterator[tuple[Tensor, Tensor]]:
    """Each class with its label alone, and in full. Its parents are candidates even if nothing points to them."""
    encoder, chance, iris = label_encoder(graph), random.Random(0), sorted(graph.terms)
    for term in terms:
        for shown in (replace(term, definition=None, synonyms=()), term):
            also = (*term.parents, *chance.choices(iris, k=_STRANGERS))
            candidates = candidates_for(graph, shown, None if chance.random() < _WITHOUT_ENCODER else encoder, also)
            if (is_parent := np.isin(candidates.iris, term.parents)).any():
                yield torch.from_numpy(candidates.features).half(), torch.from_numpy(is_parent)
