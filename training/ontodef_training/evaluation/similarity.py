"""Do nearby classes have similar text? Section 2.2 and figures 3b and 3c of the Graphine paper."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import StatisticsError, correlation
from typing import NamedTuple

from matplotlib.figure import Figure
from sacrebleu.metrics.bleu import BLEU

from ontodef.text.tokens import words_of
from ontodef_training.evaluation.graphine import Dag

_STARTS = 300
_FARTHEST = 8
_TEXTS = ("names", "definitions")


class Comparison(NamedTuple):
    distance: int
    names: float  # sentence BLEU
    definitions: float


def comparisons_in(dag: Dag) -> list[Comparison]:
    """Sampled classes, each against one class at each shortest distance. Only the train part is read."""
    generator, neighbours, training = random.Random(0), dag.neighbours(), dag.part("train")
    bleu = BLEU(tokenize="none", effective_order=True)
    found = []
    for start in generator.sample(training, min(_STARTS, len(training))):
        for distance, ring in enumerate(_rings(neighbours, start), 1):
            if others := [node for node in ring if dag.nodes[node].part == "train"]:
                a, b = dag.nodes[start], dag.nodes[generator.choice(others)]
                pairs = ((a.name, b.name), (a.definition, b.definition))
                scores = (bleu.sentence_score(" ".join(words_of(x)), [" ".join(words_of(y))]).score for x, y in pairs)
                found.append(Comparison(distance, *scores))
    return found


def correlations(comparisons: Sequence[Comparison]) -> list[float | None]:
    """Pearson's r of nearness in the graph with the names' similarity, and with the definitions'."""

    def of(texts: str) -> float | None:
        try:
            return correlation([-one.distance for one in comparisons], [getattr(one, texts) for one in comparisons])
        except StatisticsError:  # too few pairs, or all alike
            return None

    return [of(texts) for texts in _TEXTS]


def plot(comparisons: Sequence[Comparison], title: str, path: Path) -> None:
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    figure.suptitle(title, parse_math=False)
    distances = sorted({one.distance for one in comparisons})
    for place, texts in enumerate(_TEXTS, 1):
        axes = figure.add_subplot(1, len(_TEXTS), place)
        boxes = [[getattr(one, texts) for one in comparisons if one.distance == distance] for distance in distances]
        if boxes:
            axes.boxplot(boxes, positions=distances, showfliers=False, showmeans=True)
        axes.set(xlabel="Shortest distance in the is_a graph", ylabel=f"BLEU between {texts}")
    figure.savefig(path)


def _rings(neighbours: Sequence[Sequence[int]], start: int) -> Iterator[list[int]]:
    seen, ring = {start}, {start}
    for _ in range(_FARTHEST):
        ring = {other for node in ring for other in neighbours[node]} - seen
        seen |= ring
        yield sorted(ring)
