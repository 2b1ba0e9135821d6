"""The MLP that gives a sentence its aligned level."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from ontodef.granularity.aligned import LEVEL_COUNT, level_features
from ontodef.granularity.encoder import Encoder
from ontodef_training.granularity.alignment import aligned_level
from ontodef_training.splits import Part, SplitOntology
from ontodef_training.trainer import length_sorted_batches

_LABEL_EVERY = 4  # people ask about labels too


class LevelClassifier(nn.Module):
    def __init__(self, features: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.network = nn.Sequential(
            nn.Dropout(dropout / 3),
            nn.Linear(features, hidden),
            nn.ReLU(),
            nn.Dropout(dropout),
            nn.Linear(hidden, LEVEL_COUNT),
        )

    def forward(self, features: Tensor, levels: Tensor) -> Tensor:
        """The loss: cross-entropy, and the distance of the cumulative distributions, since a near miss is better."""
        logits = self.network(features)  # (sentences, LEVEL_COUNT)
        truth = torch.arange(1, LEVEL_COUNT + 1, device=levels.device) >= levels[:, None]
        distance = (logits.softmax(1).cumsum(1) - truth.float()).square().sum(1).mean()
        loss: Tensor = nn.functional.cross_entropy(logits, levels - 1) + distance
        return loss


class LevelExamples:
    def __init__(
        self, ontologies: Sequence[SplitOntology], offsets: Sequence[int], part: Part, most: int, encoder: Encoder
    ) -> None:
        examples = []
        for ontology, offset in zip(ontologies, offsets, strict=True):
            for number, term in enumerate(ontology.parts[part][:most]):
                level = aligned_level(ontology.graph, term, offset)
                examples.append((term.definition or "", level))
                if part == "train" and number % _LABEL_EVERY == 0:
                    examples.append((term.label, level))
        texts = [text for text, _ in examples]
        vectors = encoder.embed_all(texts, f"Embedding the {part} part")
        self.features = torch.from_numpy(np.array(list(map(level_features, texts, vectors))))
        self.levels = torch.tensor([level for _, level in examples])

    def plan(self, batch_size: int, generator: np.random.Generator) -> list[list[int]]:
        return length_sorted_batches([0] * len(self.levels), batch_size, generator)

    def load(self, indices: Sequence[int]) -> Mapping[str, Tensor]:
        return {"features": self.features[list(indices)], "levels": self.levels[list(indices)]}
