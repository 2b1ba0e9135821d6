"""The public API. These names keep working in every later release; all other modules are private."""

from ontodef.errors import InputError, LimitError, ModelError, OntodefError, OntologyError, TermError
from ontodef.ontology.ontology import Ontology
from ontodef.ontology.terms import Draft, Expression, Term
from ontodef.results import Evidence, Notice, Suggestion

__all__ = [
    "Draft",
    "Evidence",
    "Expression",
    "InputError",
    "LimitError",
    "ModelError",
    "Notice",
    "OntodefError",
    "Ontology",
    "OntologyError",
    "Suggestion",
    "Term",
    "TermError",
]
