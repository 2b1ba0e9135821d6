"""Compares an exported model with torch, on inputs of other shapes than it was traced with."""

import numpy as np
import torch

from ontodef.errors import ModelError
from ontodef.runtime.bundle import Bundle
from ontodef.runtime.stepper import Stepper
from ontodef_export.exportable import Exportable
from ontodef_export.graphs import first_tokens, step_inputs

TOLERANCE = {"fp32": 2e-3, "fp16": 0.15, "int8": 0.6}  # in log-probability
_STEPS = 24
_FLOOR = 1e-3  # below this, a word's probability decides nothing
_TIE = 1e-5


@torch.no_grad()
def largest_difference(model: Exportable, bundle: Bundle, prefix: str = "") -> float:
    """Raises ModelError past the tolerance, or if fp32 picks another word than torch at any greedy step."""
    precision, stepper = bundle.manifest.precision, Stepper(bundle, "cpu", prefix)
    largest = 0.0
    for probe in model.probes:
        decoding = stepper.start(probe)
        carried = list(model.encoder.eval()(*map(torch.tensor, probe.values())))
        tokens = first_tokens(model, carried)
        for position in range(_STEPS):
            inputs = step_inputs(model, tokens, position)
            chances, *state = model.decoder.eval()(*inputs.values(), *carried)
            carried[len(model.memory_names) :] = state
            expected = chances.numpy()
            actual = decoding.step(**{name: tensor.numpy() for name, tensor in inputs.items() if name != "position"})
            difference = float(np.abs(np.log(actual + _FLOOR) - np.log(expected + _FLOOR)).max())
            if not difference <= TOLERANCE[precision]:
                raise ModelError(
                    f"The {precision} export differs from torch by {difference:.3g} in log-probability; "
                    f"{TOLERANCE[precision]} is allowed. Nothing was written."
                )
            chosen = np.take_along_axis(expected, actual.argmax(-1)[..., None], -1)[..., 0]
            if precision == "fp32" and (expected.max(-1) - chosen > _TIE).any():
                raise ModelError("The fp32 export writes another greedy text than torch. Nothing was written.")
            largest, tokens = max(largest, difference), chances.argmax(-1)
    return largest
