"""The graph convolution that both of GiG's encoders use."""

from unittest.mock import patch

import torch
from torch import Tensor, nn

# torch-geometric 2.8 scripts two pooling records on import, and torch 2.16 has no torch.jit.script.
with patch.object(torch.jit, "script", lambda record: record, create=True):
    from torch_geometric.nn import SimpleConv


class GraphEncoder(nn.Module):
    """Equations 4 and 6: v_i + ReLU(Σ_j e_ij W v_j)."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.weighted_sum = SimpleConv(aggr="sum")
        self.weights = nn.Linear(width, width, bias=False)

    def forward(self, nodes: Tensor, edges: Tensor, edge_weights: Tensor) -> Tensor:
        """nodes: [nodes, width]; edges: [2, edges], from and to; edge_weights: [edges]."""
        sums = self.weighted_sum(nodes.float(), edges, edge_weights.float())  # ONNX Runtime cannot scatter-add fp16
        messages: Tensor = self.weights(sums.to(nodes.dtype))
        return nodes + messages.relu()
