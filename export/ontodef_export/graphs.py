"""Traces a model's encoder and decoder into ONNX graphs."""

import copy
import logging
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from ontodef_export.exportable import Exportable

OPSET = 18
_BEAM_ROWS = 3
_STEPS_BEFORE_TRACING = 2  # a cache of length 0 or 1 would be traced as a constant size


class _Positional(nn.Module):
    """One list of tensors in, so that any signature's shapes are described in one way."""

    def __init__(self, module: nn.Module) -> None:
        super().__init__()
        self.module = module

    def forward(self, tensors: list[Tensor]) -> tuple[Tensor, ...]:
        return tuple(self.module(*tensors))


def step_inputs(model: Exportable, tokens: Tensor, position: int) -> dict[str, Tensor]:
    inputs = {"tokens": tokens, "position": torch.tensor([position])}
    if model.takes_origins:
        swapped = torch.arange(tokens.shape[1]).roll(1).repeat(tokens.shape[0], 1)
        inputs["origins"] = swapped if position else torch.zeros_like(tokens)
    return inputs


def first_tokens(model: Exportable, carried: Sequence[Tensor]) -> Tensor:
    """The first state has the shape [batch, rows, ...]. A beam's rows all start from one, with different words."""
    batch, rows = carried[len(model.memory_names)].shape[:2]
    if model.takes_origins:
        return (model.start_token + torch.arange(_BEAM_ROWS)).repeat(batch, 1)
    return torch.full((batch, rows), model.start_token)


@torch.no_grad()
def trace(model: Exportable, dtype: torch.dtype) -> tuple[onnx.ModelProto, onnx.ModelProto]:
    encoder, decoder = (module.to(dtype).eval() for module in copy.deepcopy((model.encoder, model.decoder)))
    inputs = {name: torch.tensor(array) for name, array in model.traced.items()}
    inputs = {name: tensor.to(dtype) if tensor.is_floating_point() else tensor for name, tensor in inputs.items()}
    names = [*model.memory_names, *model.state_names]
    carried = list(encoder(*inputs.values()))
    tokens = first_tokens(model, carried)
    for position in range(_STEPS_BEFORE_TRACING):
        carried[len(model.memory_names) :] = decoder(*step_inputs(model, tokens, position).values(), *carried)[1:]
    step = step_inputs(model, tokens, _STEPS_BEFORE_TRACING) | dict(zip(names, carried, strict=True))
    axes = {"tokens": (0, 1), "origins": (0, 1), **model.dynamic_axes}
    next_names = ["chances", *(f"next_{name}" for name in model.state_names)]
    return _graph(encoder, inputs, names, axes), _graph(decoder, step, next_names, axes)


def _graph(
    module: nn.Module, inputs: Mapping[str, Tensor], outputs: Sequence[str], axes: Mapping[str, Sequence[int]]
) -> onnx.ModelProto:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    shapes = [dict.fromkeys(axes.get(name, ()), torch.export.Dim.DYNAMIC) for name in inputs]
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            _Positional(module).eval(),
            ([tensor.clone(memory_format=torch.contiguous_format) for tensor in inputs.values()],),
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_shapes=(shapes,),
            opset_version=OPSET,
            verbose=False,
        )
    assert program is not None
    return _without_notes(program.model_proto)


def _without_notes(model: onnx.ModelProto) -> onnx.ModelProto:
    """The exporter's notes hold stack traces, and so paths of the machine that it ran on."""

    def clear(graph: onnx.GraphProto) -> None:
        items: list[Any] = [graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer]
        for item in items:
            del item.metadata_props[:]
            item.doc_string = ""
        for attribute in (attribute for node in graph.node for attribute in node.attribute):
            if attribute.HasField("g"):
                clear(attribute.g)

    clear(model.graph)
    return model
