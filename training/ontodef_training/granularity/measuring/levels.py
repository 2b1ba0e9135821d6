"""Absolute and relative granularity, beside the baselines."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import StatisticsError, correlation, fmean, mode

import numpy as np

from ontodef.granularity.aligned import LEVEL_COUNT, level_distribution
from ontodef.granularity.cache import Array
from ontodef.granularity.depth import depths_of
from ontodef.granularity.distributions import likeliest_level, probability_finer
from ontodef.granularity.encoder import load_encoder
from ontodef.granularity.fitting import head_for, sentence_in
from ontodef_training.granularity.alignment import aligned_level
from ontodef_training.granularity.measuring.held_out import HeldOut
from ontodef_training.granularity.measuring.table import Figures

_PAIRS = 3000


@dataclass(frozen=True, slots=True)
class Answer:
    ontology: str
    truth: int
    distribution: Array
    words: int
    majority: int  # the commonest level among the definitions that may be learned from


def fitted_answers(held: HeldOut) -> list[Answer]:
    """A class is treated as absent while its definition is read, since its own label would give its depth away."""
    encoder, graph, depths = load_encoder(), held.graph, depths_of(held.graph)
    head, majority = head_for(graph, encoder), mode(depths[term.iri] for term in held.known)
    texts = [term.definition or "" for term in held.defined]
    answers = []
    for term, text, vector in zip(held.defined, texts, encoder.embed_all(texts), strict=True):
        distribution = head.distribution(sentence_in(graph, text, vector, without=term.iri))
        answers.append(Answer(held.name, depths[term.iri], distribution, len(text.split()), majority))
    return answers


def shifted(answer: Answer, offset: int) -> Answer:
    """A fitted head's answer on the aligned scale."""
    levels = np.clip(np.arange(1, len(answer.distribution) + 1) + offset, 1, LEVEL_COUNT)
    distribution = np.bincount(levels - 1, answer.distribution, minlength=LEVEL_COUNT)
    truth, majority = (int(np.clip(depth + offset, 1, LEVEL_COUNT)) for depth in (answer.truth, answer.majority))
    return Answer(answer.ontology, truth, distribution, answer.words, majority)


def aligned_answers(held: HeldOut, offset: int, majority: int) -> list[Answer]:
    texts = [term.definition or "" for term in held.defined]
    truths = [aligned_level(held.graph, term, offset) for term in held.defined]
    return [
        Answer(held.name, truth, level_distribution(text, vector), len(text.split()), majority)
        for truth, text, vector in zip(truths, texts, load_encoder().embed_all(texts), strict=True)
    ]


def absolute(answers: Sequence[Answer]) -> Figures:
    truths, levels = [a.truth for a in answers], [likeliest_level(a.distribution) for a in answers]
    return {
        "classes": len(answers),
        "Spearman": _spearman(truths, levels),
        "Spearman: longer is finer": _spearman(truths, [a.words for a in answers]),
        "accuracy": fmean(truth == level for truth, level in zip(truths, levels, strict=True)),
        "accuracy: majority": fmean(a.truth == a.majority for a in answers),
        "within one level": fmean(abs(truth - level) <= 1 for truth, level in zip(truths, levels, strict=True)),
    }


def relative(answers: Sequence[Answer], *, across: bool = False) -> Figures:
    """On random pairs of unequal level, from one ontology or, with `across`, from two. A tie is half right."""
    truths = np.array([a.truth for a in answers])
    ontologies = np.unique([a.ontology for a in answers], return_inverse=True)[1]
    eligible = (truths[:, None] > truths) & ((ontologies[:, None] != ontologies) == across)
    pairs = np.argwhere(eligible)
    chosen = [(answers[i], answers[j]) for i, j in np.random.default_rng(0).choice(pairs, _PAIRS * bool(len(pairs)))]
    name = "relative, across" if across else "relative"
    return {
        name: _share_right(
            [probability_finer(fine.distribution, coarse.distribution) - 0.5 for fine, coarse in chosen]
        ),
        f"{name}: longer is finer": _share_right([fine.words - coarse.words for fine, coarse in chosen]),
    }


def _share_right(leads: Sequence[float]) -> float:
    return float(np.mean(np.sign(leads) + 1) / 2) if leads else float("nan")


def _spearman(a: Sequence[int], b: Sequence[int]) -> float:
    try:
        return correlation(_ranks(a), _ranks(b))
    except StatisticsError:  # one side is constant
        return 0.0


def _ranks(values: Sequence[int]) -> list[float]:
    _, group, counts = np.unique(values, return_inverse=True, return_counts=True)
    return list((np.cumsum(counts) - (counts - 1) / 2)[group])
