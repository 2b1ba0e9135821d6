"""Trains both networks into a run's folder, and exports them to ONNX."""

from collections.abc import Collection, Sequence
from pathlib import Path

import msgspec
import torch
from torch import nn

from ontodef.errors import InputError
from ontodef.granularity import encoder, shipped
from ontodef_training.granularity.alignment import anchors_of, offsets_of
from ontodef_training.granularity.levels import LevelClassifier, LevelExamples
from ontodef_training.granularity.parents import ParentRequests, Ranker
from ontodef_training.granularity.settings import GranularityConfig
from ontodef_training.processes import Process
from ontodef_training.runs import replacing
from ontodef_training.splits import SplitOntology
from ontodef_training.trainer import Progress, Trainer

FORMAT_VERSION = 1
RECORD = "training.json"

_VALIDATION_SHARE = 10  # a tenth as many classes as for training


def train_granularity(
    files: Sequence[Path],
    excluded: Collection[str],
    config: GranularityConfig,
    folder: Path,
    process: Process,
    deadline: float,
) -> dict[str, Progress]:
    sentence_encoder = encoder.load_encoder()
    ontologies = [SplitOntology(file, excluded) for file in files]
    offsets = offsets_of([anchors_of(ontology.graph) for ontology in ontologies])
    levels, parents = config.levels, config.parents
    with process.first_goes_first():  # it fills the cache of embeddings
        sentences = LevelExamples(ontologies, offsets, "train", levels.classes, sentence_encoder)
        held_sentences = LevelExamples(
            ontologies, offsets, "validation", levels.classes // _VALIDATION_SHARE, sentence_encoder
        )
        requests = ParentRequests(ontologies, "train", parents.classes)
        held_requests = ParentRequests(ontologies, "validation", parents.classes // _VALIDATION_SHARE)
    if not requests.requests:
        raise InputError("There is nothing to train on: no class in the train part has both a definition and a parent.")

    torch.manual_seed(config.seed)
    classifier = LevelClassifier(sentences.features.shape[1], levels.hidden, levels.dropout)
    ranker = Ranker(requests.requests[0][0].shape[1], parents.hidden)
    progress = {
        "levels": Trainer(classifier, levels.schedule, folder / "levels", process, config.seed).train(
            sentences, held_sentences, deadline
        ),
        "parents": Trainer(ranker, parents.schedule, folder / "parents", process, config.seed).train(
            requests, held_requests, deadline
        ),
    }
    if process.is_first:
        weights = folder / shipped.FOLDER.name
        weights.mkdir(exist_ok=True)
        _export(classifier.network, weights / shipped.LEVELS)
        _export(ranker.network, weights / shipped.PARENTS)
        record = {
            "format_version": FORMAT_VERSION,
            "encoder": f"{encoder.REPOSITORY}@{encoder.REVISION}",
            "offsets": {file.name: offset for file, offset in zip(files, offsets, strict=True)},
        }
        (weights / RECORD).write_bytes(msgspec.json.format(msgspec.json.encode(record)) + b"\n")
    return progress


def _export(network: nn.Sequential, path: Path) -> None:
    width = next(layer.in_features for layer in network if isinstance(layer, nn.Linear))
    program = torch.onnx.export(
        network.cpu().eval(),
        (torch.zeros(2, width),),
        input_names=["features"],
        output_names=["logits"],
        dynamic_shapes=({0: torch.export.Dim("rows")},),
        opset_version=18,
        verbose=False,
    )
    assert program
    for node in program.model.graph:
        node.metadata_props.clear()  # stack traces, with the paths of this machine
    with replacing(path) as partial:
        partial.write_bytes(program.model_proto.SerializeToString())
