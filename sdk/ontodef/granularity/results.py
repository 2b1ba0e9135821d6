"""What granularity requests hand back."""

from dataclasses import dataclass
from typing import Literal

Scale = Literal["ontology", "aligned"]


@dataclass(frozen=True, slots=True)
class Granularity:
    """How deep a sentence reads. `distribution[i]` is the probability of level `i + 1`.

    On the "ontology" scale a level is depth in the given ontology: a root is 1, and the longest path counts.
    The "aligned" scale is shared between ontologies.
    """

    level: int
    distribution: tuple[float, ...]
    scale: Scale


@dataclass(frozen=True, slots=True)
class GranularityComparison:
    """`probability` is that of the first sentence being the finer one."""

    probability: float
    scale: Scale
