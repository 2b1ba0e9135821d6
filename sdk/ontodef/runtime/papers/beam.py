"""Beam search over any single-step decoder."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ontodef.runtime.network import Floats
from ontodef.runtime.papers.vocabulary import END, LONGEST_DEFINITION, PAD, Integers

# Takes each row's last token and the row of the step before that it continues, both [batch, rows].
# Gives the next token's probabilities, [batch, rows, vocabulary].
Step = Callable[[Integers, Integers], Floats]


class Hypothesis(NamedTuple):
    score: float  # the mean log-probability of its tokens, END included
    tokens: tuple[int, ...]  # without END
    chances: tuple[float, ...]  # each token's, and then END's if the text ended


def beam_search(
    step: Step, batch: int, width: int, check_cancelled: Callable[[], None] = lambda: None
) -> list[list[Hypothesis]]:
    """Up to `width` texts for each input, best first. An input's result does not depend on the others in its batch.

    A text that ends keeps its place in the beam, so the search is over when the `width` likeliest have all ended.
    """
    inputs = np.arange(batch)[:, None]
    texts = np.full((batch, 1, 1), END, np.int64)
    origins = np.zeros((batch, 1), np.int64)
    history = np.zeros((batch, 1, 0), np.float32)
    totals = np.zeros((batch, 1))
    ended = np.zeros((batch, 1), bool)
    for position in range(LONGEST_DEFINITION):
        check_cancelled()
        chances = np.array(step(np.ascontiguousarray(texts[:, :, -1]), origins), np.float32)
        chances[ended] = 0
        chances[:, :, PAD] = ended
        if position == 0:
            chances[:, :, END] = 0
        origins, tokens = _likeliest(chances, totals, width)
        chosen = chances[inputs, origins, tokens]
        with np.errstate(divide="ignore"):
            totals = totals[inputs, origins] + np.log(chosen)
        history = np.concatenate([history[inputs, origins], chosen[:, :, None]], axis=2)
        texts = np.concatenate([texts[inputs, origins], tokens[:, :, None]], axis=2)
        ended = (tokens == END) | (tokens == PAD) | np.isinf(totals)
        if ended.all():
            break
    return list(map(_ranked, texts[:, :, 1:], history, totals))


def _likeliest(chances: Floats, totals: np.ndarray, width: int) -> tuple[Integers, Integers]:
    """The row and the token of each input's best continuations. For a few, argmax is quicker than a partition."""
    batch, _, vocabulary = chances.shape
    weights = np.exp(totals - totals.max(axis=1, keepdims=True)).astype(np.float32)
    joint = (chances * weights[:, :, None]).reshape(batch, -1)
    best = np.empty((batch, min(width, joint.shape[1])), np.int64)
    for rank in range(best.shape[1]):
        best[:, rank] = joint.argmax(axis=1)
        joint[np.arange(batch), best[:, rank]] = -1
    return best // vocabulary, best % vocabulary


def _ranked(rows: Integers, history: Floats, totals: np.ndarray) -> list[Hypothesis]:
    hypotheses = (
        Hypothesis(
            float(total / (row != PAD).sum()), tuple(row[row > END].tolist()), tuple(chances[row != PAD].tolist())
        )
        for row, chances, total in zip(rows, history, totals, strict=True)
        if np.isfinite(total)
    )
    return sorted(hypotheses, reverse=True)
