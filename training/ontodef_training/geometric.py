"""What we use of torch-geometric. Importing its 2.8 calls `torch.jit.script`, which torch 2.16 no longer has."""

from unittest.mock import patch

import torch

with patch.object(torch.jit, "script", lambda record: record, create=True):
    from torch_geometric.nn import GAT, GCN, MLP, SimpleConv
    from torch_geometric.utils import negative_sampling, to_undirected

__all__ = ["GAT", "GCN", "MLP", "SimpleConv", "negative_sampling", "to_undirected"]
