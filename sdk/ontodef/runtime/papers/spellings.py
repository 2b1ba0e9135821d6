"""How a model's training definitions write words such as ATP and H2O, which it knows only as lower-case tokens."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from ontodef.text.spelling import uncapitalised
from ontodef.text.tokens import Words, words_of

SPELLINGS = "spellings.json"
_MOST_TOKENS = 6
_WORD = re.compile(r"[^\W_]+")


def usual_spellings(sentences: Iterable[str]) -> list[str]:
    """The words that are mostly written with a capital, or with letters and digits joined."""
    forms: defaultdict[Words, Counter[str]] = defaultdict(Counter)
    for sentence in filter(None, sentences):
        written = _WORD.findall(uncapitalised(unicodedata.normalize("NFC", sentence)))
        for form in (*written, *map(" ".join, pairwise(written))):  # the pairs let "type 2" outvote "type2"
            forms[words_of(form)][form] += 1
    usual = (counts.most_common(1)[0][0] for words, counts in forms.items() if len(words) <= _MOST_TOKENS)
    return sorted(form for form in usual if " " not in form and words_of(form) != (form,))


class Spellings:
    def __init__(self, forms: Iterable[str]) -> None:
        self._forms = {words_of(form): form for form in forms}

    def within(self, words: Words) -> tuple[str, ...]:
        """Longest first, so that H2O2 goes before H2O."""
        spans = (words[i : i + size] for size in range(_MOST_TOKENS, 0, -1) for i in range(len(words) - size + 1))
        return tuple(self._forms[span] for span in spans if span in self._forms)
