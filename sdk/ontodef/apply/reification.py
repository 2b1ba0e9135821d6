"""In RDF, the annotations on a definition are on an `owl:Axiom` node that repeats it."""

from collections.abc import Sequence

from ontodef.apply.writer import Assertion, Found, rank_among
from ontodef.ontology.readers.vocabulary import OWL

AXIOM = OWL + "Axiom"
SOURCE = OWL + "annotatedSource"
PROPERTY = OWL + "annotatedProperty"
TARGET = OWL + "annotatedTarget"


def repeating(old: Found, axioms: Sequence[Found]) -> list[Found]:
    return [a for a in axioms if (a.property, a.text, a.language) == (old.property, old.text, old.language)]


def axiom_place(description_end: int, axioms: Sequence[Found], assertion: Assertion) -> int:
    """The offset that a new axiom follows: the class's description, or one of its axioms below that."""
    below = [axiom for axiom in axioms if axiom.start >= description_end]
    rank = rank_among(below, assertion)
    return below[rank - 1].end if rank else description_end
