"""Builds a Graphine-style set from ontologies (section 2.1 of the Graphine paper)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count

from ontodef.ontology.identifiers import label_key
from ontodef_training.evaluation.graphine import Dag, Node, dag_of
from ontodef_training.splits import SplitOntology


@dataclass(slots=True)
class _Group:
    """Files of one ontology: copies from several sources, or several releases."""

    iris: set[str] = field(default_factory=set)
    dags: list[Dag] = field(default_factory=list)


def dataset_of(ontologies: Iterable[SplitOntology]) -> dict[str, Dag]:
    """A graph for each ontology. A file joins an earlier one if most of the smaller one's classes are in both."""
    groups: dict[str, _Group] = {}
    for ontology in ontologies:
        iris = {term.iri for terms in ontology.parts.values() for term in terms}
        same = (name for name, old in groups.items() if 2 * len(iris & old.iris) > min(len(iris), len(old.iris)))
        name = next(same, None) or _unused(ontology.name or "ontology", groups)
        group = groups.setdefault(name, _Group())
        group.iris |= iris
        group.dags.append(dag_of(ontology))
    return {name: merged(group.dags) for name, group in groups.items()}


def merged(dags: Sequence[Dag]) -> Dag:
    """The defined nodes, one for each name. The first with a name gives the definition, and so the part."""
    nodes: list[Node] = []
    numbers: dict[str, int] = {}
    edges: set[tuple[int, int]] = set()
    for dag in dags:
        kept = {}
        for number, node in enumerate(dag.nodes):
            if node.part:
                kept[number] = numbers.setdefault(label_key(node.name), len(nodes))
                if kept[number] == len(nodes):
                    nodes.append(node)
        edges |= {(kept[parent], kept[child]) for parent, child in _edges_among_defined(dag)}
    return Dag(nodes, sorted((parent, child) for parent, child in edges if parent != child))


def _edges_among_defined(dag: Dag) -> Iterable[tuple[int, int]]:
    """A class that is left out hands its parents on to its children."""
    parents: list[list[int]] = [[] for _ in dag.nodes]
    for parent, child in dag.edges:
        parents[child].append(parent)
    for child in (number for number, node in enumerate(dag.nodes) if node.part):
        queue = list(parents[child])
        for above in queue:
            if dag.nodes[above].part:
                yield above, child
            else:
                queue += [further for further in parents[above] if further not in queue]


def _unused(name: str, taken: Iterable[str]) -> str:
    folded = {other.casefold() for other in taken}
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(one for one in names if one.casefold() not in folded)
