"""The Graph-in-Graph network (section 3.2), and the baseline that reads the genes as a sequence."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from ontodef.runtime.papers.term_graph import Role
from ontodef.runtime.papers.vocabulary import LONGEST_NAME, PAD, Vocabulary
from ontodef_training.gig.config import GigConfig
from ontodef_training.gig.convolution import GraphEncoder
from ontodef_training.papers.attention import TransformerEncoder
from ontodef_training.papers.decoder import Decoder
from ontodef_training.papers.recurrent import LstmEncoder, max_pooled
from ontodef_training.papers.writing import Writer

Embed = Callable[[Tensor], Tensor]


class GraphInGraph(nn.Module):
    """Its inputs are those of `TermGraphs.batch`, whose `rows` leave out what an ablation does not have."""

    def __init__(self, config: GigConfig) -> None:
        super().__init__()
        width = config.model.width
        self.text = LstmEncoder(width)
        self.place = nn.Embedding(LONGEST_NAME, width)
        nn.init.normal_(self.place.weight, mean=1, std=0.3)
        self.gene_graph, self.term_graph = GraphEncoder(width), GraphEncoder(width)
        self.role = nn.Embedding(len(Role), width)  # attention could not otherwise tell the term from its parents
        self.norm = nn.LayerNorm(width)
        self.dropout, self.graph_dropout = nn.Dropout(config.model.dropout), nn.Dropout(config.graph_dropout)
        self.sequence: nn.Module | None = None
        if config.variant == "genes-only":
            is_lstm = config.decoder == "lstm"
            self.sequence = LstmEncoder(width) if is_lstm else TransformerEncoder(config.model, config.caps.genes + 1)

    def gene_embedding(self, embed: Embed, texts: Tensor) -> Tensor:
        """g_i of section 3.1. texts: [genes, words]."""
        return max_pooled(self.text(embed(texts), texts != PAD), texts != PAD)

    def name_embedding(self, embed: Embed, words: Tensor, places: Tensor, owners: Tensor, scales: Tensor) -> Tensor:
        """The paper leaves it open. Here it is the sum of the words, each weighted by its place, over √length."""
        weighted: Tensor = (embed(words) * self.place(places)).float()
        sums = weighted.new_zeros(scales.shape[0], weighted.shape[1])
        return sums.scatter_add(0, owners[:, None].expand_as(weighted), weighted).to(scales.dtype) * scales[:, None]

    def shown_rows(self, roles: Tensor) -> Tensor:
        """Training hides some, though never the first, so that the decoder always has a row to read."""
        present = roles != Role.PADDING.value
        if self.training:
            present[:, 1:] &= self.graph_dropout(present[:, 1:].float()) > 0
        return present

    def forward(
        self,
        embed: Embed,
        name_words: Tensor,
        name_places: Tensor,
        name_owners: Tensor,
        name_scales: Tensor,
        gene_texts: Tensor,
        gene_nodes: Tensor,
        word_nodes: Tensor,
        gene_edges: Tensor,
        gene_weights: Tensor,
        term_edges: Tensor,
        term_weights: Tensor,
        rows: Tensor,
        roles: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """I = [V; V'] as [batch, rows, width], and which rows are present."""
        genes = self.gene_embedding(embed, gene_texts).index_select(0, gene_nodes)
        names = self.name_embedding(embed, name_words, name_places, name_owners, name_scales)
        nodes = self.dropout(torch.cat([names, genes, embed(word_nodes)]))
        if self.sequence is not None:
            present = roles != Role.PADDING.value
            return self.sequence(self.norm(nn.functional.embedding(rows, nodes)), present), present
        inner = self.gene_graph(nodes, gene_edges, self.graph_dropout(gene_weights))  # V, equation 5
        terms = inner.index_select(0, torch.arange(names.shape[0], device=names.device))
        outer = self.term_graph(terms, term_edges, self.graph_dropout(term_weights))  # V', equation 7
        picked = nn.functional.embedding(rows, torch.cat([inner, outer]))
        return self.norm(picked) + self.role(roles), self.shown_rows(roles)


def new_writer(config: GigConfig, vocabulary: Vocabulary) -> Writer:
    torch.manual_seed(config.seed)
    decoder = Decoder(config.model, config.decoder, len(vocabulary), vocabulary.writable)
    return Writer(GraphInGraph(config), decoder)
