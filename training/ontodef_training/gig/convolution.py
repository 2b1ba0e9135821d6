"""The graph convolution that both of GiG's encoders use."""

from torch import Tensor, nn

from ontodef_training.geometric import SimpleConv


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
