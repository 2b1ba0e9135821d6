"""English articles and ordinal endings, which depend on the word that a rewrite has just changed."""

import re

_SOUNDS_LIKE_A_CONSONANT = re.compile(r"eu|ew|onc?e\b|u(?:ni(?!n|m|d[ei]n)|bi|[rstv][aeiou]|k)|unidi")
_SILENT_H = re.compile(r"hour|honou?r|honest|heir")
_SPELLED_OUT = re.compile(r"[A-Za-z](?![A-Za-z])|[A-Z]{2,3}(?![A-Z])|[a-z]{1,3}(?=[A-Z]{2})|[^aeiouyAEIOUY\W\d]{2,}\b")
_SAID_AS_A_WORD = re.compile(r"(?!NAD|SOS|MAP\d)(?:[FHLMNRS][AEIOU][B-DF-HJ-NP-TV-Z])")
_VOWEL_NUMBER = re.compile(r"8|1[18](?!\d)")


def indefinite_article(phrase: str) -> str:
    """By sound: an mRNA, a UTR, an 8-cell stage, a unit, an hour."""
    phrase = phrase.lstrip("([\"'")
    if not phrase:
        return "a"
    if phrase[0].isdigit():
        vowel = bool(_VOWEL_NUMBER.match(phrase))
    elif phrase[0] in "αεηιοω":
        vowel = True
    elif _SPELLED_OUT.match(phrase) and not _SAID_AS_A_WORD.match(phrase) and not phrase.startswith("sno"):
        vowel = phrase[0].lower() in "aefhilmnorsx"
    else:
        word = phrase.lower()
        vowel = bool(_SILENT_H.match(word)) or (word[0] in "aeiouéè" and not _SOUNDS_LIKE_A_CONSONANT.match(word))
    return "an" if vowel else "a"


def ordinal_ending(number: str) -> str:
    return "th" if number[-2:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}.get(number[-1], "th")
