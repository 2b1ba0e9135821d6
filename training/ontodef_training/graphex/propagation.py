"""Stage 1 (section 3.2.1): a text's embedding learns to predict where random walks from its node arrive."""

import torch
from torch import Tensor, nn

from ontodef.runtime.papers.vocabulary import PAD
from ontodef_training.papers.recurrent import Bidirectional, max_pooled


class GraphEmbedder(nn.Module):
    """It reads only text, so it also embeds a class that was not in the graph."""

    def __init__(self, words: int, width: int) -> None:
        super().__init__()
        self.q, self.h = nn.Embedding(words, width), nn.Embedding(words, width)
        self.gru = Bidirectional(nn.GRU, width, width)

    def _pooled(self, table: nn.Embedding, texts: Tensor) -> Tensor:
        forwards, backwards = self.gru(table(texts), texts != PAD)
        return max_pooled(forwards + backwards, texts != PAD)

    def context(self, texts: Tensor) -> Tensor:
        """Equations 2 to 4: u = Max_pooling(GRU_f(q(t)) + GRU_b(q(t))). texts: [nodes, words]."""
        return self._pooled(self.q, texts)

    def feature(self, texts: Tensor) -> Tensor:
        """Equations 5 to 7: w = Max_pooling(GRU_f(h(t)) + GRU_b(h(t)))."""
        return self._pooled(self.h, texts)

    def global_embedding(self, texts: Tensor) -> Tensor:
        """g = [w ‖ u]"""
        return torch.cat([self.feature(texts), self.context(texts)], -1)

    def forward(self, starts: Tensor, candidates: Tensor, arrivals: Tensor) -> Tensor:
        return walk_loss(self.feature(starts), self.context(candidates), arrivals)


def arrival_log_chances(w: Tensor, u: Tensor) -> Tensor:
    """Equation 1: p(v_j | v_i) = exp(u_j·w_i) / Σ_k exp(u_k·w_i), as [i, j]. Exact when `u` has every node."""
    return (w @ u.T).float().log_softmax(-1)


def walk_loss(w: Tensor, u: Tensor, arrivals: Tensor) -> Tensor:
    """Equation 8, L_1, divided by its number of terms. `arrivals[i, j]` counts the steps from i that land on j."""
    return -(arrivals * arrival_log_chances(w, u)).sum() / arrivals.sum()
