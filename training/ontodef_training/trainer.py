"""The training loop that every model shares.

A model's `forward(**batch)` returns its mean loss. Data order and dropout are seeded by the step, so a run that is
killed and resumed ends with the same weights as one that is not.
"""

import csv
import math
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import torch
from safetensors.torch import load_model, save_model
from torch import nn
from torch.nn.parallel import DistributedDataParallel
from tqdm import tqdm

from ontodef.errors import InputError
from ontodef_training.config import Schedule
from ontodef_training.optimisers import learning_rate, optimisers_for
from ontodef_training.processes import Process
from ontodef_training.runs import FORMAT_VERSION, replacing

WEIGHTS = "weights.safetensors"
_CHECKPOINT = "checkpoint.pt"
_BATCHES_SORTED_TOGETHER = 100


class Batches(Protocol):
    def plan(self, batch_size: int, generator: np.random.Generator) -> list[list[int]]:
        """One epoch: the indices of the examples in each batch."""

    def load(self, indices: Sequence[int]) -> Mapping[str, torch.Tensor]: ...


@dataclass
class Progress:
    step: int = 0
    best_loss: float = math.inf
    stale: int = 0  # validations since the best one
    finished: bool = False  # False after a stop at the time limit
    recent_losses: list[float] = field(default_factory=list)
    curve: list[tuple[int, float, float]] = field(default_factory=list)  # step, training loss, validation loss


def length_sorted_batches(sizes: Sequence[int], batch_size: int, generator: np.random.Generator) -> list[list[int]]:
    """Shuffled batches of examples of about one size, so that little time goes into padding."""
    order = generator.permutation(len(sizes)).tolist()
    batches = []
    for start in range(0, len(order), batch_size * _BATCHES_SORTED_TOGETHER):
        pool = sorted(order[start : start + batch_size * _BATCHES_SORTED_TOGETHER], key=sizes.__getitem__)
        batches += [pool[i : i + batch_size] for i in range(0, len(pool), batch_size)]
    return [batches[i] for i in generator.permutation(len(batches))]


class Trainer:
    """Trains into `folder`, going on from the checkpoint there if there is one."""

    def __init__(self, model: nn.Module, schedule: Schedule, folder: Path, process: Process, seed: int) -> None:
        self._model = model.to(process.device)
        self._schedule, self._folder, self._process, self._seed = schedule, folder, process, seed
        self._optimisers = optimisers_for(model, schedule)
        on_gpu = process.device.type == "cuda"
        self._half = torch.float16 if on_gpu and not torch.cuda.is_bf16_supported(False) else torch.bfloat16
        self._scaler = torch.amp.GradScaler(process.device.type, enabled=self._half == torch.float16)
        self._progress = Progress()
        folder.mkdir(parents=True, exist_ok=True)
        if (folder / _CHECKPOINT).exists():
            self._restore()

    def train(self, training: Batches, validation: Batches, deadline: float = math.inf) -> Progress:
        """Until the last step, an early stop, or `time.monotonic()` reaches `deadline`. The model ends at its best."""
        progress, schedule, process = self._progress, self._schedule, self._process
        shared = DistributedDataParallel(self._model, find_unused_parameters=True) if process.count > 1 else self._model
        batches = self._batches(training)
        quiet = not process.is_first or progress.finished
        with tqdm(total=schedule.steps, initial=progress.step, disable=quiet, unit="step", mininterval=2) as bar:
            out_of_time = False
            while not progress.finished and not out_of_time:
                progress.recent_losses.append(self._step(shared, next(batches)))
                progress.step += 1
                bar.update()
                out_of_time = process.total(time.monotonic() >= deadline)[0] > 0
                validates = progress.step % schedule.validate_every == 0 or progress.step >= schedule.steps
                if validates or out_of_time:
                    self._validate(validation, counts=validates)
                    bar.set_postfix(training=progress.curve[-1][1], validation=progress.curve[-1][2])
                progress.finished = progress.step >= schedule.steps or progress.stale >= schedule.patience
                if validates or out_of_time or progress.step % schedule.checkpoint_every == 0:
                    self._save()
        process.total(0)  # waits for the first process to finish writing
        load_model(self._model, self._folder / WEIGHTS, device=str(process.device))
        self._model.eval()
        return progress

    def _batches(self, data: Batches) -> Iterator[Mapping[str, torch.Tensor]]:
        """Each process takes its turn from one stream of epochs."""
        position, epoch = self._progress.step * self._process.count + self._process.rank, 0
        while True:
            plan = data.plan(self._schedule.batch_size, np.random.default_rng((self._seed, epoch)))
            if not plan:
                raise InputError("There is nothing to train on: no class in the train part has a definition.")
            while position < len(plan):
                yield data.load(plan[position])
                position += self._process.count
            position, epoch = position - len(plan), epoch + 1

    def _loss(self, model: nn.Module, batch: Mapping[str, torch.Tensor]) -> torch.Tensor:
        device = self._process.device
        with torch.autocast(device.type, self._half, enabled=device.type == "cuda" or self._schedule.bfloat16):
            loss: torch.Tensor = model(**{name: tensor.to(device) for name, tensor in batch.items()})
        return loss

    def _step(self, model: nn.Module, batch: Mapping[str, torch.Tensor]) -> float:
        step = self._progress.step
        torch.manual_seed(int(np.random.default_rng((self._seed, step, self._process.rank)).integers(2**62)))
        model.train()
        loss = self._loss(model, batch)
        torch.autograd.backward(self._scaler.scale(loss))
        for optimiser in self._optimisers:
            self._scaler.unscale_(optimiser)
        nn.utils.clip_grad_norm_(model.parameters(), self._schedule.clip)
        for optimiser in self._optimisers:
            for group in optimiser.param_groups:
                group["lr"] = learning_rate(self._schedule, step)
            self._scaler.step(optimiser)
            optimiser.zero_grad()
        self._scaler.update()
        return loss.item()

    def _validate(self, data: Batches, counts: bool) -> None:
        progress, process = self._progress, self._process
        self._model.eval()
        plan = data.plan(self._schedule.batch_size, np.random.default_rng(0))[process.rank :: process.count]
        with torch.no_grad():
            summed = sum(self._loss(self._model, data.load(indices)).item() * len(indices) for indices in plan)
        summed, examples, recent = process.total(summed, sum(map(len, plan)), float(np.mean(progress.recent_losses)))
        training_loss = recent / process.count
        loss = summed / examples if examples else training_loss  # a tiny ontology may have no validation part
        if not math.isfinite(loss):
            raise InputError(f"The loss is {loss} at step {progress.step}. Lower schedule.learning_rate.")
        progress.curve.append((progress.step, round(training_loss, 4), round(loss, 4)))
        progress.recent_losses.clear()
        progress.stale = 0 if loss < progress.best_loss else progress.stale + counts
        if loss < progress.best_loss and process.is_first:
            with replacing(self._folder / WEIGHTS) as partial:
                save_model(self._model, str(partial))
        progress.best_loss = min(loss, progress.best_loss)

    def _save(self) -> None:
        if not self._process.is_first:
            return
        state = {
            "format_version": FORMAT_VERSION,
            "model": self._model.state_dict(),
            "optimisers": [optimiser.state_dict() for optimiser in self._optimisers],
            "scaler": self._scaler.state_dict(),
            "progress": asdict(self._progress),
        }
        with replacing(self._folder / _CHECKPOINT) as partial:
            torch.save(state, partial)
        with replacing(self._folder / "curves.tsv") as partial, partial.open("w", newline="") as file:
            csv.writer(file, delimiter="\t").writerows([("step", "training", "validation"), *self._progress.curve])

    def _restore(self) -> None:
        path = self._folder / _CHECKPOINT
        try:
            state: dict[str, Any] = torch.load(path, map_location=self._process.device, weights_only=True)
        except Exception as error:  # torch reports a broken archive in many ways
            raise InputError(f"{path} is damaged. Delete it to train from the start.") from error
        self._model.load_state_dict(state["model"])
        for optimiser, stored in zip(self._optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(stored)
        if state["scaler"]:
            self._scaler.load_state_dict(state["scaler"])
        self._progress = Progress(**state["progress"])
