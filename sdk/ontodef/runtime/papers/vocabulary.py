"""Words as numbers, and rows of them as arrays."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from ontodef.results import GAP
from ontodef.text.tokens import Words

Integers = NDArray[np.int64]

PAD, END, UNKNOWN = range(3)  # END also opens a text
SPECIAL_WORDS = ("<pad>", "<end>", GAP)  # a word that the model has no number for is written as a gap
LONGEST_NAME = 32
LONGEST_DEFINITION = 80


class Vocabulary:
    """A decoder can write the first `writable` words. The others occur only in its inputs."""

    def __init__(self, words: Sequence[str], writable: int) -> None:
        self.words, self.writable = tuple(words), writable
        self._numbers = {word: number for number, word in enumerate(words)}

    def __len__(self) -> int:
        return len(self.words)

    def numbers(self, words: Iterable[str]) -> list[int]:
        """Never empty, since no encoder can read a text of no words."""
        return [self._numbers.get(word, UNKNOWN) for word in words] or [UNKNOWN]

    def target(self, words: Words) -> list[int]:
        return [*(n if n < self.writable else UNKNOWN for n in self.numbers(words)), END][:LONGEST_DEFINITION]

    def text(self, numbers: Sequence[int]) -> Words:
        return tuple(self.words[numbers[place]] for place in self.written_places(numbers))

    @staticmethod
    def written_places(numbers: Sequence[int]) -> list[int]:
        """Unknown words in a row make one gap."""
        return [i for i, number in enumerate(numbers) if not (i and number == numbers[i - 1] == UNKNOWN)]


def padded(rows: Sequence[Sequence[int] | Integers]) -> Integers:
    array = np.full((len(rows), max(map(len, rows))), PAD, np.int64)
    for place, row in zip(array, rows, strict=True):
        place[: len(row)] = row
    return array
