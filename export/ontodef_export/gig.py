"""GiG's export. The encoder holds the BiLSTM and both graph encoders, for any number of nodes and edges."""

from collections.abc import Sequence

import msgspec
import numpy as np
from torch import Tensor, nn

from ontodef.runtime.papers.term_graph import Role, TermGraph, TermGraphs, TermNode
from ontodef.runtime.papers.vocabulary import LONGEST_NAME
from ontodef_export.exportable import Exportable
from ontodef_export.writer import stage_of, with_files
from ontodef_training.gig.trained import TrainedGig
from ontodef_training.papers.writing import Writer
from ontodef_training.runs import Run


class _Encoder(nn.Module):
    def __init__(self, writer: Writer, names: Sequence[str]) -> None:
        super().__init__()
        self.writer, self._names = writer, names

    def forward(self, *inputs: Tensor) -> list[Tensor]:
        return self.writer.start(**dict(zip(self._names, inputs, strict=True)))


def exportable(run: Run) -> Exportable:
    model = TrainedGig(run)
    table, reading = model.graphs.table, model.config.reading

    def batch(graphs: TermGraphs, *sizes: int) -> dict[str, np.ndarray]:
        return graphs.batch([_term_graph(graphs, size) for size in sizes])

    # An ablation leaves some arrays with one entry, and an axis of that size would be traced as a constant.
    traced = batch(TermGraphs(table, model.vocabulary, msgspec.structs.replace(reading, variant="full")), 2, 3, 4)
    traced |= {name: traced[name][:, :2] for name in ("rows", "roles")}
    traced["gene_texts"] = np.pad(traced["gene_texts"], ((0, 1), (0, 1)))
    probes = [batch(model.graphs, 0), batch(model.graphs, 5, 0, 1, 9, 2)]
    stage = stage_of(_Encoder(model.writer, list(traced)), model.writer.decoder, traced, probes)
    return with_files(
        stage, run, model.vocabulary, table.files(), beam=model.config.beam, reading=msgspec.to_builtins(reading)
    )


def _term_graph(graphs: TermGraphs, size: int) -> TermGraph:
    """A made-up term with `size` of the table's genes, and as many relatives, each named by a gene's first words."""
    genes = np.random.default_rng(size).integers(len(graphs.table.names.genes), size=size + 1).tolist()
    names = [graphs.table.texts.row(gene)[: min(size + 1, LONGEST_NAME)].tolist() for gene in genes]
    relatives = [TermNode((Role.PARENT, Role.CHILD)[i % 2], names[i], [genes[i]]) for i in range(size)]
    return graphs.assembled(names[-1], np.unique(np.array(genes[:size], np.int64)), relatives)
