"""Chooses a run's vocabulary, and keeps it in the run's folder."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import msgspec

from ontodef.runtime.papers.spellings import SPELLINGS, usual_spellings
from ontodef.runtime.papers.vocabulary import SPECIAL_WORDS, Vocabulary
from ontodef.text.tokens import Words
from ontodef_training.config import Positive, Section
from ontodef_training.runs import replacing

VOCABULARY = "vocabulary.json"


class WordLimits(Section, frozen=True):
    least_count: Positive = 2
    writable: Positive = 4000  # the most words that the decoder chooses among
    readable: Positive = 6000  # the most further words, which only inputs have


def vocabulary_of(definitions: Iterable[Words], inputs: Iterable[Words], limits: WordLimits) -> Vocabulary:
    def commonest(counts: Counter[str], without: set[str]) -> list[str]:
        often = (word for word, count in counts.items() if count >= limits.least_count and word not in without)
        return sorted(often, key=lambda word: (-counts[word], word))

    written = Counter(chain.from_iterable(definitions))
    writable = [*SPECIAL_WORDS, *commonest(written, set(SPECIAL_WORDS))[: limits.writable]]
    readable = commonest(written + Counter(chain.from_iterable(inputs)), set(writable))[: limits.readable]
    return Vocabulary([*writable, *readable], len(writable))


def save_vocabulary(folder: Path, vocabulary: Vocabulary) -> None:
    with replacing(folder / VOCABULARY) as partial:
        partial.write_bytes(msgspec.json.encode({"words": vocabulary.words, "writable": vocabulary.writable}))


def save_spellings(folder: Path, definitions: Iterable[str]) -> None:
    with replacing(folder / SPELLINGS) as partial:
        partial.write_bytes(msgspec.json.encode(usual_spellings(definitions)))


def load_vocabulary(folder: Path) -> Vocabulary:
    return Vocabulary(**msgspec.json.decode((folder / VOCABULARY).read_bytes()))
