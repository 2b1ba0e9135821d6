"""Equations 1 to 9 of the Graphine paper, against values worked out by hand."""

from itertools import pairwise
from math import e, log, tanh

import numpy as np
import pytest
import torch

from ontodef.runtime.papers.labels import Pieces
from ontodef.runtime.papers.vocabulary import PAD
from ontodef_training.graphex.config import PRESETS, GraphexConfig, Walks
from ontodef_training.graphex.model import Fusion
from ontodef_training.graphex.propagation import GraphEmbedder, arrival_log_chances, walk_loss
from ontodef_training.graphex.walks import WalkBatches, random_walks

PATH = [[1], [0, 2], [1], []]  # 0 - 1 - 2, and 3 alone
W = torch.tensor([[1.0, 0.0]])
U = torch.tensor([[0.0, 5.0], [1.0, 0.0], [2.0, 7.0]])  # u·w = 0, 1, 2


def test_walks_start_at_their_node_and_follow_edges():
    walks = random_walks(PATH, count=20, length=5, seed=0)
    assert walks.shape == (4, 20, 5)
    assert (walks[:, :, 0] == np.arange(4)[:, None]).all()
    steps = {step for walk in walks.reshape(-1, 5).tolist() for step in pairwise(walk)}
    assert steps == {(0, 1), (1, 0), (1, 2), (2, 1), (3, 3)}


def test_equation_1_is_a_softmax_over_context_embeddings():
    assert arrival_log_chances(W, U).exp()[0].tolist() == pytest.approx([x / (1 + e + e * e) for x in (1, e, e * e)])


@pytest.fixture
def embedder():
    """Both gates stand at 1/2 and the state is not fed back, so a step is h' = (tanh(x) + h) / 2."""
    model = GraphEmbedder(words=5, width=1).requires_grad_(False)
    for parameter in model.parameters():
        parameter.zero_()
    model.gru.forwards.weight_ih_l0[2] = model.gru.backwards.weight_ih_l0[2] = 1
    model.q.weight[:, 0] = torch.tensor([9, 0, 0, 1, 2])
    model.h.weight[:, 0] = torch.tensor([9, 0, 0, -1, -3])
    return model


def test_equations_2_to_7_pool_one_gru_over_two_word_tables(embedder):
    # For words a b, forwards: a/2, b/2 + a/4. Backwards: a/2 + b/4, b/2. Their sums: a + b/4, b + a/4.
    u, w = tanh(2) + tanh(1) / 4, tanh(-1) + tanh(-3) / 4
    text = torch.tensor([[3, 4, PAD]])
    assert embedder.context(text).item() == pytest.approx(u)
    assert embedder.feature(text).item() == pytest.approx(w)
    assert embedder.global_embedding(text)[0].tolist() == pytest.approx([w, u])


def test_equation_8_sums_over_every_step_but_the_first():
    batch = WalkBatches([[3], [4], [5]], np.array([[[0, 1, 2, 1]]] * 3), 3, Walks()).load([0])
    assert batch["arrivals"].tolist() == [[0, 2, 1]]
    assert 3 * walk_loss(W, U, batch["arrivals"]).item() == pytest.approx(3 * log(1 + e + e * e) - (1 + 2 + 1))


def test_equation_9_conditions_each_word_on_the_local_and_both_global_embeddings():
    local = torch.tensor([[[0.0, 2.0], [4.0, 0.0]]])
    tokens = Fusion(GraphexConfig(), 2).tokens(local, torch.tensor([[3.0, 1.0]]), torch.tensor([[5.0, 9.0]]))
    assert tokens.round().tolist() == [[[-1, 1, 1, -1, -1, 1], [1, -1, 1, -1, -1, 1]]]  # each part is standardised


@pytest.mark.parametrize(
    ("variant", "label_graph", "definition_graph"),
    [("full", 1, 1), ("without-tg", 0, 1), ("without-dg", 1, 0), ("transformer", 0, 0), ("seq2seq", 0, 0)],
)
def test_each_variant_reads_its_graphs(variant, label_graph, definition_graph):
    config = GraphexConfig(variant=variant, walks=Walks(width=5))
    assert (config.reads_label_graph, config.reads_definition_graph) == (label_graph, definition_graph)
    assert Fusion(config, 7).projection.in_features == 7 + 10 * (label_graph + definition_graph)


def test_the_paper_preset_has_the_published_sizes():
    paper = PRESETS["paper"]
    assert (paper.model.width, paper.model.layers, paper.model.heads, 2 * paper.walks.width) == (768, 4, 4, 768)
    assert (paper.walks.count, paper.walks.length, paper.beam, "biobert" in paper.encoder) == (10, 40, 5, True)


def test_a_word_is_the_mean_of_its_pieces(tiny_encoder):
    pooling = Pieces((tiny_encoder / "tokenizer.json").read_text())(["fig of"])["pooling"]
    assert pooling.tolist() == [[[0, 1, 0, 0, 0], [0, 0, 0.5, 0.5, 0]]]  # [CLS] fig o ##f [SEP]
