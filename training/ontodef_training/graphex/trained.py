"""A finished run's stages, put together."""

from collections.abc import Sequence

import msgspec
import torch
from torch import Tensor

from ontodef.runtime.papers.labels import label_words, normal_label
from ontodef.runtime.papers.vocabulary import padded
from ontodef.text.tokens import Words
from ontodef_training.graphex.config import GraphexConfig
from ontodef_training.graphex.local import LocalEncoder
from ontodef_training.graphex.model import DEFINITION_GRAPH, ENCODER, LABEL_GRAPH, STAND_IN, new_embedder, new_writer
from ontodef_training.papers.words import load_vocabulary
from ontodef_training.papers.writing import as_tensors, trained
from ontodef_training.runs import Run


class TrainedGraphex:
    def __init__(self, run: Run) -> None:
        self.config = config = run.config(GraphexConfig)
        self.vocabulary = vocabulary = load_vocabulary(run.folder)
        self.local = LocalEncoder(run.folder / ENCODER)
        self.writer = trained(new_writer(config, vocabulary, self.local.width), run)
        self.label_graph = self.definition_graph = self.stand_in = None
        if config.reads_label_graph:
            self.label_graph = trained(new_embedder(config, vocabulary), run, LABEL_GRAPH)
        if config.reads_definition_graph:
            plain = msgspec.structs.replace(config, variant="transformer")
            self.stand_in = trained(new_writer(plain, vocabulary, self.local.width), run, STAND_IN)
            self.definition_graph = trained(new_embedder(config, vocabulary), run, DEFINITION_GRAPH)

    def inputs(self, words: Tensor, local: Tensor, stand_in: Tensor | None = None) -> dict[str, Tensor]:
        """What stage 2 reads, from the label's words, its local embedding and the stand-in definition."""
        inputs = {"words": words, "local": local}
        if self.label_graph:
            inputs["label_graph"] = self.label_graph.global_embedding(words)
        if self.definition_graph and stand_in is not None:
            inputs["definition_graph"] = self.definition_graph.global_embedding(stand_in)
        return inputs

    @torch.no_grad()
    def define(self, labels: Sequence[str], beam: int) -> list[Words]:
        labels = [normal_label(label) for label in labels]
        words = torch.from_numpy(padded([self.vocabulary.numbers(label_words(label)) for label in labels]))
        local = self.local(**as_tensors(self.local.pieces(labels)))
        stand_in = None
        if self.stand_in:
            stand_in = torch.from_numpy(padded(self.stand_in.write({"words": words, "local": local}, 1)))
        return [self.vocabulary.text(tokens) for tokens in self.writer.write(self.inputs(words, local, stand_in), beam)]
