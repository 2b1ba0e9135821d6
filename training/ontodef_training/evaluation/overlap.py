"""How close suggestions come to curators' definitions, by the libraries that the field uses."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from nltk.translate.meteor_score import single_meteor_score
from nltk.translate.nist_score import corpus_nist
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu.metrics.bleu import BLEU

from ontodef.text.tokens import Words

_NIST_ORDER = 5


class Pair(NamedTuple):
    suggestion: Words
    reference: Words


class _NoSynonyms:
    """In place of WordNet, which NLTK would have to download. METEOR then matches words and stems."""

    def synsets(self, word: str) -> list[object]:
        return []


class _AtSpaces:
    def tokenize(self, text: str) -> list[str]:
        return text.split()


def overlap_scores(pairs: Sequence[Pair]) -> dict[str, float]:
    """Corpus BLEU and NIST, and the means of the others. All but NIST are percentages."""
    ours, theirs = ([" ".join(words) for words in side] for side in zip(*pairs, strict=True))
    scores = {}
    for order in range(1, 5):
        bleu = BLEU(tokenize="none", force=True, smooth_method="none", max_ngram_order=order)
        scores[f"bleu{order}"] = bleu.corpus_score(ours, [theirs]).score
    rouge = RougeScorer(["rougeL"], tokenizer=_AtSpaces())
    meteor = (single_meteor_score(pair.reference, pair.suggestion, wordnet=_NoSynonyms()) for pair in pairs)
    return scores | {
        "meteor": 100 * fmean(meteor),
        "nist": _nist(pairs),
        "rouge_l": 100 * fmean(rouge.score(b, a)["rougeL"].fmeasure for a, b in zip(ours, theirs, strict=True)),
        "exact": 100 * fmean(pair.suggestion == pair.reference for pair in pairs),
    }


def _nist(pairs: Sequence[Pair]) -> float:
    order = min(_NIST_ORDER, max(len(pair.suggestion) for pair in pairs))  # NLTK divides by each order's count
    return float(corpus_nist([[p.reference] for p in pairs], [p.suggestion for p in pairs], order)) if order else 0.0
