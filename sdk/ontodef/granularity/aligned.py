"""A sentence's level on the scale that ontologies share."""

from math import log1p

import numpy as np

from ontodef.granularity import shipped
from ontodef.granularity.cache import Array
from ontodef.granularity.encoder import WIDTH
from ontodef.granularity.mlp import softmax
from ontodef.text.tokens import PREPOSITIONS, content_stems, words_of

LEVEL_COUNT = 17

_WORDS_READ = 100


def level_features(text: str, vector: Array) -> Array:
    """The embedding, and the counts that averaging over a sentence's tokens loses."""
    words = words_of(text)[:_WORDS_READ]
    counts = len(words), len(content_stems(words)), sum(w in PREPOSITIONS for w in words), sum(map(str.isdigit, words))
    return np.concatenate([vector * WIDTH**0.5, [log1p(count) for count in counts]], dtype=np.float32)


def level_distribution(text: str, vector: Array) -> Array:
    return softmax(shipped.run(shipped.LEVELS, level_features(text, vector)[None])[0])
