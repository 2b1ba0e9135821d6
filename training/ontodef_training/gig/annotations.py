"""Joins annotations, gene text and the ontology, and propagates each gene to the terms above its own."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ontodef.errors import InputError
from ontodef.ontology.graph import Graph
from ontodef.ontology.identifiers import OBO, expand
from ontodef.ontology.terms import Term
from ontodef_training.gig.sources import Gene, read_annotations, read_genes

_PART_OF = (f"{OBO}BFO_0000050", "#part_of")


@dataclass(frozen=True, slots=True)
class Annotated:
    genes: list[Gene]  # those with fewest terms first, since their text is likeliest to be about any one of them
    members: dict[str, list[int]]  # a term's IRI -> its genes, ascending
    summary: str


def annotate(graph: Graph, annotations: Path, gene_text: Path) -> Annotated:
    genes = [gene for gene in read_genes(gene_text) if gene.symbol and gene.text]
    by_id = {name.casefold(): gene for gene in reversed(genes) for name in gene.ids}
    by_symbol = {gene.symbol.casefold(): gene for gene in reversed(genes)}
    direct: defaultdict[Gene, set[str]] = defaultdict(set)
    iris: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for row in read_annotations(annotations):
        if row.term not in iris:
            iris[row.term] = graph.source.aliases.get(row.term) or expand(row.term, graph.source.prefixes)
        gene = by_id.get(row.gene_id.casefold()) or by_symbol.get(row.symbol.casefold())
        if row.negated:
            counts["negated"] += 1
        elif iris[row.term] not in graph.terms:
            counts["no term"] += 1
        elif gene is None:
            counts["no text"] += 1
        else:
            counts["matched"] += 1
            direct[gene].add(iris[row.term])
    summary = (
        f"{counts['matched']:,} of {counts.total():,} annotation rows matched. "
        f"Dropped: {counts['negated']:,} with NOT, {counts['no term']:,} whose term is unknown or obsolete, "
        f"{counts['no text']:,} whose gene has no text."
    )
    if not direct:
        raise InputError(f"{summary} Do {annotations} and {gene_text} name genes alike, and are the terms this file's?")
    ordered = sorted(direct, key=lambda gene: (len(direct[gene]), gene))
    above = {iri: _with_all_above(graph, iri) for iri in set().union(*direct.values())}
    members: defaultdict[str, list[int]] = defaultdict(list)
    for number, gene in enumerate(ordered):
        for iri in set().union(*(above[own] for own in direct[gene])):
            members[iri].append(number)
    summary += f" {len(ordered):,} genes reach {len(members):,} of {len(graph.terms):,} terms."
    return Annotated(ordered, dict(sorted(members.items())), summary)


def _with_all_above(graph: Graph, iri: str) -> set[str]:
    """Over is_a and part_of, as GO's true path rule has it. A gene that regulates a process takes no part in it."""
    queue, seen = [iri], {iri}
    for current in queue:
        further = {other for other in _wholes(graph.terms[current]) if other in graph.terms} - seen
        seen |= further
        queue += further
    return seen


def _wholes(term: Term) -> Iterator[str]:
    yield from term.parents
    for relation in term.relations:
        if relation.operator == "some" and relation.property.endswith(_PART_OF):
            yield from (whole for whole in relation.operands if isinstance(whole, str))
