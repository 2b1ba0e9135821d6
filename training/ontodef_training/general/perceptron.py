"""Fits the small networks that rank and judge drafts."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

from ontodef.runtime.network import Floats, Network

_BATCH = 256
_RIVALS_AT_ONCE = 8
_WEIGHT_OF_DIFFERENCES = 5.0


def fit_network(
    rows: Floats, targets: Floats, *, hidden: int, steps: int, seed: int, rivals: Sequence[int] = ()
) -> Network:
    """`targets` is [rows, outputs], each between 0 and 1. Cross-entropy makes the outputs their expected values.

    `rivals` gives the sizes of the runs of rows that compete with each other. Most of the first output's error is
    common to a run, and harmless; the differences within one decide the choice, so they are weighted apart.
    """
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
    sizes = torch.tensor(rivals or [len(inputs)])
    starts = sizes.cumsum(0) - sizes
    for _ in range(steps):
        runs = torch.randint(len(sizes), (_BATCH // _RIVALS_AT_ONCE, 1))
        batch = starts[runs] + (torch.rand(len(runs), _RIVALS_AT_ONCE) * sizes[runs]).long()
        logits = model(inputs[batch])
        loss = nn.functional.binary_cross_entropy_with_logits(logits, wanted[batch])
        if rivals:
            loss = loss + _WEIGHT_OF_DIFFERENCES * (logits[..., 0].sigmoid() - wanted[batch, 0]).var(dim=1).mean()
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        decay.step()
    layers = [(layer.weight.detach().numpy().T, layer.bias.detach().numpy()) for layer in linears]
    weights, biases = layers[0]
    layers[0] = (weights / spread[:, None], biases - (mean / spread) @ weights)
    return Network(tuple((np.ascontiguousarray(w, np.float32), b.astype(np.float32)) for w, b in layers))
