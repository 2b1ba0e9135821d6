"""The gene table that a GiG model carries: each gene's text, and each term's genes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import msgspec
import numpy as np
from safetensors.numpy import load, save

from ontodef.ontology.graph import Graph
from ontodef.ontology.terms import Term
from ontodef.runtime.papers.vocabulary import UNKNOWN, Integers

GENE_FILES = ("genes.json", "genes.safetensors")


class Rows(NamedTuple):
    """Rows of numbers of any lengths."""

    values: Integers
    starts: Integers

    @classmethod
    def of(cls, rows: Sequence[Sequence[int] | Integers]) -> "Rows":
        values = np.concatenate([np.zeros(0, np.int64), *(np.asarray(row, np.int64) for row in rows)])
        return cls(values, np.cumsum([0, *map(len, rows)]))

    def row(self, number: int) -> Integers:
        return self.values[self.starts[number] : self.starts[number + 1]]

    @property
    def sizes(self) -> Integers:
        return np.diff(self.starts)

    def transposed(self, columns: int) -> "Rows":
        """For each value, the rows that have it."""
        owners = np.repeat(np.arange(len(self.sizes)), self.sizes)
        starts = np.concatenate([[0], np.bincount(self.values, minlength=columns).cumsum()])
        return Rows(owners[np.argsort(self.values, kind="stable")], starts)


class Names(msgspec.Struct, frozen=True):
    genes: list[list[str]]  # each gene's symbol and ids
    terms: list[str]  # the IRIs of those that have genes
    roots: list[str]  # each term's branch


class GeneTable:
    """Genes are numbered in the order in which a cap keeps them. A term's genes include those of the terms below."""

    def __init__(self, names: Names, texts: Rows, members: Rows) -> None:
        self.names, self.texts, self.members = names, texts, members
        self._genes = {name.casefold(): gene for gene, known in reversed([*enumerate(names.genes)]) for name in known}
        self._terms = {iri: number for number, iri in enumerate(names.terms)}
        self._branches = {root: np.array([other == root for other in names.roots]) for root in set(names.roots)}
        self._terms_of_gene = members.transposed(len(names.genes))
        self._sizes = members.sizes
        # A word that is in most genes' text ("protein", "encodes") says little about any of them.
        counts = np.bincount(texts.values, minlength=UNKNOWN + 1)
        self.rarity = np.log((len(names.genes) + 1) / (counts + 1)).clip(min=0.01)

    def files(self) -> dict[str, bytes]:
        arrays = {f"{i}": array.astype(np.int32) for i, array in enumerate((*self.texts, *self.members))}
        return dict(zip(GENE_FILES, (msgspec.json.encode(self.names), save(arrays)), strict=True))

    @classmethod
    def from_files(cls, names: bytes, tensors: bytes) -> "GeneTable":
        arrays = [array.astype(np.int64) for _, array in sorted(load(tensors).items())]
        return cls(msgspec.json.decode(names, type=Names), Rows(*arrays[:2]), Rows(*arrays[2:]))

    def number_of(self, name: str) -> int | None:
        """By symbol or id, with or without a prefix such as `NCBIGene:`."""
        name = name.strip().casefold()
        return self._genes.get(name, self._genes.get(name.partition(":")[2]))

    def genes_of(self, graph: Graph, iri: str) -> Integers:
        """In ascending order. A class that is newer than the table has the genes of the known classes below it."""
        if iri in self._terms:
            return self.members.row(self._terms[iri])
        queue, seen, found = [iri], {iri}, []
        for current in queue:
            for child in graph.children(current) - seen:
                seen.add(child)
                if child in self._terms:
                    found.append(self.members.row(self._terms[child]))
                else:
                    queue.append(child)
        return np.unique(Rows.of(found).values)

    def relatives(self, genes: Integers, root: str) -> tuple[Iterator[list[str]], Iterator[list[str]]]:
        """The branch's terms that have all these genes, and those that have no others (section 4.1.4).

        Each comes as groups of IRIs with one number of genes, the nearest to the term's own first.
        """
        terms = Rows.of([self._terms_of_gene.row(gene) for gene in genes.tolist()]).values
        shared = np.bincount(terms, minlength=len(self._sizes))
        related = (shared > 0) & self._branches.get(root, True)
        above, below = related & (shared == len(genes)), related & (shared == self._sizes)
        return self._by_size(np.flatnonzero(above), 1), self._by_size(np.flatnonzero(below), -1)

    def _by_size(self, terms: Integers, direction: int) -> Iterator[list[str]]:
        sizes = self._sizes[terms]
        for size in np.unique(sizes)[::direction]:
            yield [self.names.terms[number] for number in terms[sizes == size].tolist()]


def root_of(graph: Graph, term: Term) -> str:
    lineage: Iterable[str] = chain([term.iri], graph.ancestors(term))
    return min((iri for iri in lineage if (known := graph.terms.get(iri)) and not known.parents), default="")
