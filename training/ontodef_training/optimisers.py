"""Optimisers and their learning rate."""

import torch
from torch import nn

from ontodef_training.config import Schedule

_SMALLEST_MUON_SIDE = 32


def optimisers_for(model: nn.Module, schedule: Schedule) -> list[torch.optim.Optimizer]:
    """Muon, where asked for, takes the hidden layers' matrices; AdamW takes the rest."""
    linear = (layer.weight for layer in model.modules() if isinstance(layer, nn.Linear))
    hidden = {id(w): w for w in linear if schedule.optimiser == "muon" and min(w.shape) >= _SMALLEST_MUON_SIDE}
    rest = [p for p in model.parameters() if p.requires_grad and id(p) not in hidden]
    groups = [
        {"params": [p for p in rest if p.ndim > 1], "weight_decay": schedule.weight_decay},
        {"params": [p for p in rest if p.ndim <= 1], "weight_decay": 0.0},
    ]
    optimisers: list[torch.optim.Optimizer] = [torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)]
    if matrices := [w for w in hidden.values() if w.requires_grad]:
        optimisers.append(
            torch.optim.Muon(matrices, weight_decay=schedule.weight_decay, adjust_lr_fn="match_rms_adamw")
        )
    return optimisers


def learning_rate(schedule: Schedule, step: int) -> float:
    """Rises, stays level, then falls to zero at the last step."""
    rising = (step + 1) / max(schedule.warmup * schedule.steps, 1)
    falling = (schedule.steps - step) / max(schedule.decay * schedule.steps, 1)
    return schedule.learning_rate * min(rising, 1, falling)
