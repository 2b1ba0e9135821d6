"""A small MLP in NumPy that scores each of several choices from that choice's features."""

from dataclasses import dataclass

import numpy as np

from ontodef.granularity.cache import Array

_HIDDEN = 24
_BATCH = 64
_STEPS = 1500
_RATE = 0.01


def softmax(logits: Array) -> Array:
    shifted = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(shifted / shifted.sum(axis=-1, keepdims=True))


@dataclass(frozen=True, slots=True)
class Scorer:
    """logit = relu(x W + b) · v + x · u, with the same weights for every choice."""

    w: Array
    b: Array
    v: Array
    u: Array

    def logits(self, features: Array) -> Array:
        """(…, choices, features) -> (…, choices)."""
        return np.asarray(np.maximum(features @ self.w + self.b, 0) @ self.v + features @ self.u)


def fit_scorer(features: Array, chosen: Array) -> Scorer:
    """Cross-entropy with Adam. `features` is (examples, choices, features), and `chosen` each example's choice."""
    examples, choices, width = features.shape
    random = np.random.default_rng(0)
    start = [random.normal(0, width**-0.5, (width, _HIDDEN)), np.zeros(_HIDDEN), np.zeros(_HIDDEN), np.zeros(width)]
    weights = w, b, v, u = [array.astype(np.float32) for array in start]
    means, squares = ([np.zeros_like(array) for array in weights] for _ in range(2))
    # A fixed prior, so it weighs more where there are few examples.
    decays = np.array([4, 0, 4, 0.5], np.float32) / examples
    steps = min(_STEPS, 100 + 2 * examples)
    for step in range(1, steps + 1):
        batch = random.integers(examples, size=_BATCH)
        x = features[batch].reshape(-1, width)  # (batch * choices, width)
        hidden = np.maximum(x @ w + b, 0)
        error = softmax((hidden @ v + x @ u).reshape(_BATCH, choices))
        error[np.arange(_BATCH), chosen[batch]] -= 1
        error = error.reshape(-1) / _BATCH
        hidden_error = np.outer(error, v) * (hidden > 0)
        gradients = x.T @ hidden_error, hidden_error.sum(axis=0), error @ hidden, error @ x
        rate = _RATE * (1 - step / (steps + 1)) * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
        for array, gradient, decay, mean, square in zip(weights, gradients, decays, means, squares, strict=True):
            gradient += decay * array
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            array -= rate * mean / (np.sqrt(square) + 1e-8)
    return Scorer(w, b, v, u)
