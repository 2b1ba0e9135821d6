"""A label as Graphex reads it: its words, and the pretrained encoder's pieces that each word is made of."""

import unicodedata
from collections.abc import Sequence
from itertools import islice

import numpy as np
from tokenizers import Tokenizer

from ontodef.runtime.papers.vocabulary import LONGEST_NAME, Integers, Vocabulary, padded
from ontodef.text.tokens import TOKEN, Words

TOKENIZER = "tokenizer.json"
_MOST_PIECES = 96


def label_words(label: str) -> Words:
    return tuple(label[start:end].lower() for start, end in _spans(label))


def label_numbers(labels: Sequence[str], vocabulary: Vocabulary) -> Integers:
    return padded([vocabulary.numbers(label_words(label)) for label in labels])


def normal_label(label: str) -> str:
    return unicodedata.normalize("NFC", label.replace("_", " ")).encode(errors="replace").decode()


class Pieces:
    def __init__(self, tokenizer: str) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_PIECES)

    def __call__(self, labels: Sequence[str]) -> dict[str, np.ndarray]:
        """`pieces` and `present`, [batch, pieces], and `pooling`, [batch, words, pieces], which averages by word."""
        encodings = [self._tokenizer.encode(label) for label in labels]
        spans = [_spans(label) for label in labels]
        pieces = padded([encoding.ids or [0] for encoding in encodings])
        pooling = np.zeros((len(labels), max(1, *map(len, spans)), pieces.shape[1]), np.float32)
        for rows, words, encoding in zip(pooling, spans, encodings, strict=True):
            for row, (start, end) in zip(rows, words, strict=False):
                within = [i for i, (first, last) in enumerate(encoding.offsets) if first < end and last > start]
                row[within] = 1 / max(len(within), 1)
        present = padded([[1] * max(len(encoding.ids), 1) for encoding in encodings])
        return {"pieces": pieces, "present": present, "pooling": pooling}


def _spans(label: str) -> list[tuple[int, int]]:
    return [match.span() for match in islice(TOKEN.finditer(label), LONGEST_NAME)]
