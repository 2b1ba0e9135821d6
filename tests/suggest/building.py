"""Small ontologies, written in place."""

from ontodef import sdk

BASE = "http://example.org/t/"


def iri(label):
    return BASE + "T_" + str(int.from_bytes(label.encode()) % 10**9 + 10**9)


def term(label, definition=None, *parents, **fields):
    return sdk.Term(iri(label), label=label, definition=definition, parents=tuple(map(iri, parents)), **fields)


def family(parent, definitions):
    """A parent, and a child for each label."""
    return [term(parent), *(term(label, definition, parent) for label, definition in definitions.items())]


def ontology_of(*terms):
    ontology = sdk.Ontology()
    for one in terms:
        ontology.put(one)
    return ontology


def offers(ontology, subject):
    """Every text that a user can be shown, in each mode and with and without the model."""
    modes = [{"model": model, "best_guess": guess} for model in ("general", "none") for guess in (False, True)]
    suggestions = [sdk.suggest_definition(ontology, subject, **mode) for mode in modes]
    return [one.text for suggestion in suggestions for one in (suggestion, *suggestion.alternatives)]
