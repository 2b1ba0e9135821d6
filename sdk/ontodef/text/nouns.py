"""Labels as noun phrases."""

import re

from ontodef.text.articles import indefinite_article

_UNCOUNTED = re.compile(
    r"""\b(?:water|air|soil|ice|snow|frost|sand|mud|blood|plasma|serum|urine|milk|food|oil|matter|waste|energy|heat
    |pain|data|information|evidence|equipment|software|knowledge|money|growth|development|metabolism|transport|[DR]NA
    |\w+(?:genesis|lysis|stasis|cytosis|synthesis|ness|ware))$""",
    re.VERBOSE | re.IGNORECASE,
)
_PLURAL = re.compile(r"[a-z]{2}(?<![saiuo])(?<!\blen)(?<!specie)(?<!serie)s$")


def _head(label: str) -> str:
    return re.split(r" (?:of|in|to|by|for|from|with) ", label, maxsplit=1)[0]


def is_countable(label: str) -> bool:
    head = _head(label)
    return not _UNCOUNTED.search(head) and not _PLURAL.search(head)


def with_article(label: str) -> str:
    return f"{indefinite_article(label)} {label}" if is_countable(label) else label


def plural(label: str) -> str:
    head = _head(label)
    if not is_countable(label) or not head[-1:].islower():
        return label
    for ending, replacement in ((r"(?<=[^aeiou])y", "ies"), (r"(?<=s)is", "es"), (r"(?<=[sxz])|(?<=[cs]h)", "es")):
        changed, count = re.subn(f"(?:{ending})$", replacement, head)
        if count:
            return changed + label[len(head) :]
    return f"{head}s{label[len(head) :]}"
