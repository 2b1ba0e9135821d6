"""Fits the small networks that rank and judge drafts."""

import numpy as np
import torch
from torch import nn

from ontodef.runtime.network import Floats, Network

_BATCH = 256


def fit_network(rows: Floats, targets: Floats, *, hidden: int, steps: int, seed: int) -> Network:
    """`targets` is [rows, outputs], each between 0 and 1. Cross-entropy makes the outputs their expected values."""
    torch.manual_seed(seed)
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 0.05
    inputs, wanted = torch.from_numpy((rows - mean) / spread), torch.from_numpy(targets)
    linears = [
        nn.Linear(rows.shape[1], hidden),
        nn.Linear(hidden, hidden // 2),
        nn.Linear(hidden // 2, targets.shape[1]),
    ]
    # Dropping inputs keeps the network from leaning on a feature that means something else in the next ontology.
    model = nn.Sequential(nn.Dropout(0.02), linears[0], nn.ReLU(), linears[1], nn.ReLU(), linears[2])
    optimiser = torch.optim.AdamW(model.parameters(), lr=4e-3, weight_decay=0.1, fused=True)
    decay = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.01, steps)
    for _ in range(steps):
        batch = torch.randint(len(inputs), (_BATCH,))
        loss = nn.functional.binary_cross_entropy_with_logits(model(inputs[batch]), wanted[batch])
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        decay.step()
    layers = [(layer.weight.detach().numpy().T, layer.bias.detach().numpy()) for layer in linears]
    weights, biases = layers[0]
    layers[0] = (weights / spread[:, None], biases - (mean / spread) @ weights)
    return Network(tuple((np.ascontiguousarray(w, np.float32), b.astype(np.float32)) for w, b in layers))
