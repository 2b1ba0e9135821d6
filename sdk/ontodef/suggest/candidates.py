"""The drafts that a suggestion is chosen from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from ontodef.ontology.graph import Graph
from ontodef.results import GAP
from ontodef.runtime.generators import Sample
from ontodef.suggest.context import Context
from ontodef.suggest.neighbours import Neighbour
from ontodef.suggest.outline import axiom_texts
from ontodef.text.tokens import Words, is_content, words_of

Origin = Literal["axioms", "neighbour", "model", "notes"]

_REWRITES = 6
_WHOLE_SAMPLES = 7
_GAPPED_SAMPLES = 3


@dataclass(frozen=True, slots=True)
class Candidate:
    words: Words
    origin: Origin
    neighbour: Neighbour | None = None
    chances: tuple[float, ...] = ()  # a model's, for each word and for the end
    has_new_genus: bool = False


def candidates_of(graph: Graph, context: Context, samples: Sequence[Sample]) -> Iterator[Candidate]:
    for text in axiom_texts(graph, context):
        yield Candidate(words_of(text), "axioms")
    rewriter = {neighbour.rewrite.words: neighbour for neighbour in reversed(context.neighbours)}
    for sample in _most_central(samples):
        kept = [i for i, word in enumerate(sample.words) if not _is_unknown_modifier(sample.words, i)]
        if words := tuple(sample.words[i] for i in kept):
            chances = (*(sample.chances[i] for i in kept), sample.chances[-1])
            yield Candidate(words, "model", rewriter.get(words), chances)
    for words in list(dict.fromkeys(neighbour.rewrite.words for neighbour in context.neighbours))[:_REWRITES]:
        yield Candidate(words, "neighbour", rewriter[words])


def _most_central(samples: Sequence[Sample]) -> list[Sample]:
    """The others only vote: an outlier is never chosen, and judging it takes time."""
    distinct = list({sample.words: sample for sample in samples}.values())
    ours, voters = ([sample.words for sample in some] for some in (distinct, samples))
    agreement = process.cdist(ours, voters, scorer=Indel.normalized_similarity).sum(axis=1)
    gaps = np.array([GAP in sample.words for sample in distinct], bool)
    order = np.argsort(-agreement, kind="stable")
    return [distinct[i] for i in (*order[~gaps[order]][:_WHOLE_SAMPLES], *order[gaps[order]][:_GAPPED_SAMPLES])]


def _is_unknown_modifier(words: Words, position: int) -> bool:
    """ "A … neuron that" says no less as "A neuron that"."""
    return position < 2 and words[position] == GAP and any(map(is_content, words[position + 1 : position + 2]))
