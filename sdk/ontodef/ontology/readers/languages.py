"""Ranks language tags against the language that was asked for."""

from functools import lru_cache

FOREIGN = 9


@lru_cache(maxsize=1024)
def rank(tag: str, wanted: str) -> int:
    """Lower is better: the tag itself, then its regional forms, then no tag."""
    tag, wanted = tag.lower(), wanted.lower().replace("_", "-")
    if tag == wanted:
        return 0
    if tag.partition("-")[0] == wanted.partition("-")[0]:
        return 1
    return FOREIGN if tag else 2


def label_rank(tag: str, wanted: str) -> tuple[int, int, str]:
    """A label in another language is still better than an opaque id."""
    return rank(tag, wanted), rank(tag, "en"), tag.lower()
