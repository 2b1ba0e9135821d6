"""TF-IDF similarity between a sentence and a fixed set of others."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ontodef.granularity.cache import Array
from ontodef.text.tokens import ARTICLES, Words, stem

_WORDS_READ = 60
_OPENING = 8


def wording_features(words: Words) -> Array:
    """Hashes of the stems, their pairs, and the ever longer openings, which is where a definition has its genus."""
    stems = [stem(word) for word in words[:_WORDS_READ] if word.isalnum() and word not in ARTICLES]
    openings = ["^" + " ".join(stems[:size]) for size in range(1, min(_OPENING, len(stems)) + 1)]
    features = {*stems, *map(" ".join, pairwise(stems)), *openings}
    return np.unique(np.array([zlib.crc32(feature.encode()) for feature in features], np.uint32))


@dataclass(frozen=True, slots=True)
class WordingIndex:
    """One entry for each feature of each sentence, sorted by feature."""

    features: Array
    rows: Array
    weights: Array

    @classmethod
    def of(cls, sentences: Sequence[Array]) -> "WordingIndex":
        features = np.concatenate(sentences)
        rows = np.repeat(np.arange(len(sentences), dtype=np.int32), [len(sentence) for sentence in sentences])
        _, feature_number, counts = np.unique(features, return_inverse=True, return_counts=True)
        weights = _rarity(counts[feature_number] - 1, len(sentences))
        weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
        order = np.argsort(features, kind="stable")
        return cls(features[order], rows[order], weights[order].astype(np.float32))

    def similarities(self, sentence: Array, size: int, *, indexed: bool = False) -> Array:
        """Cosines, (size,). `indexed` says that the sentence is in the index, so must not count toward rarity."""
        starts = np.searchsorted(self.features, sentence)
        counts = np.searchsorted(self.features, sentence, side="right") - starts
        weights = _rarity(counts - indexed, size)
        weights /= np.linalg.norm(weights) or 1.0
        entries = np.repeat(starts - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
        products = self.weights[entries] * np.repeat(weights, counts)
        return np.bincount(self.rows[entries], products, minlength=size).astype(np.float32)


def _rarity(others: Array, size: int) -> Array:
    return np.asarray(np.log((size + 2) / (others + 2)) + 0.1)
