"""What a request for parents hands back."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ParentSuggestion:
    """A likely parent. `score` is its share, from 0 to 1, of the belief spread over all candidates."""

    iri: str
    id: str
    label: str
    score: float
    reasons: tuple[str, ...] = ()
