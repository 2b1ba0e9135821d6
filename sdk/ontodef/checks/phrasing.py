"""How messages name classes."""

from collections.abc import Collection

from ontodef.ontology.graph import Graph

_LISTED = 3


def named(graph: Graph, iri: str) -> str:
    label = graph.wording(iri)
    return f"'{label}' ({graph.curie(iri)})" if label else graph.curie(iri)


def listed(graph: Graph, iris: Collection[str]) -> str:
    names = ", ".join(named(graph, iri) for iri in sorted(iris)[:_LISTED])
    return names if len(iris) <= _LISTED else f"{names} and {len(iris) - _LISTED:,} more"
