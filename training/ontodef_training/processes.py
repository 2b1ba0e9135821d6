"""Where training runs: one process, or one of several that torchrun started."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import timedelta

import torch
import torch.distributed as distributed

from ontodef.errors import ModelError

_LONGEST_WAIT = timedelta(hours=6)  # the others wait while the first process prepares the data


@dataclass(frozen=True, slots=True)
class Process:
    device: torch.device
    rank: int = 0
    count: int = 1

    @property
    def is_first(self) -> bool:
        return self.rank == 0

    @contextmanager
    def first_goes_first(self) -> Iterator[None]:
        """For work that the first process stores in the run's folder and the others then find there."""
        if self.count > 1 and not self.is_first:
            distributed.barrier()
        yield
        if self.count > 1 and self.is_first:
            distributed.barrier()

    def total(self, *values: float) -> list[float]:
        """Each value summed over the processes."""
        if self.count == 1:
            return list(values)
        tensor = torch.tensor(values, dtype=torch.float64, device=self.device)
        distributed.all_reduce(tensor)
        return tensor.tolist()


@contextmanager
def training_process(device: str) -> Iterator[Process]:
    if device == "cuda" and not torch.cuda.is_available():
        raise ModelError("torch finds no CUDA device. Install a CUDA build of torch and a driver, or use --device cpu.")
    on_gpu = device != "cpu" and torch.cuda.is_available()
    place = torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0))) if on_gpu else torch.device("cpu")
    if on_gpu:
        torch.cuda.set_device(place)
    with ExitStack() as undo:
        # Tiny attention weights otherwise slow a CPU several times over. The mode changes all of this thread's
        # arithmetic, Python's own included, so it must not outlast the training.
        torch.set_flush_denormal(True)
        undo.callback(torch.set_flush_denormal, False)
        if int(os.environ.get("WORLD_SIZE", 1)) == 1:
            yield Process(place)
            return
        distributed.init_process_group("nccl" if on_gpu else "gloo", timeout=_LONGEST_WAIT)
        undo.callback(distributed.destroy_process_group)
        yield Process(place, distributed.get_rank(), distributed.get_world_size())
