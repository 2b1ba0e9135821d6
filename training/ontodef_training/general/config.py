"""The settings of `ontodef train general`."""

from pathlib import Path

import msgspec

from ontodef.errors import InputError
from ontodef.runtime.bundle import Bundle
from ontodef_training.config import Config, Schedule, Section, read_config


class Shape(Section, frozen=True):
    width: int = 128
    heads: int = 4
    feed_forward: int = 256
    encoder_layers: int = 2
    decoder_layers: int = 2
    vocabulary: int = 1200
    word_dropout: float = 0.15  # most content words of an unseen ontology are unknown


class Data(Section, frozen=True):
    classes_per_file: int = 1500  # a file with more gives this many, and `share_of_the_rest` of its others
    share_of_the_rest: float = 0.4
    hide_siblings: float = 0.2  # the share of examples whose siblings' definitions are hidden
    judging_share: float = 0.12  # of each file's classes: kept from the generator, to fit the judges on
    judging_files: tuple[str, ...] = ()  # names, without endings, of files kept from it whole
    judging_per_file: int = 450
    ranking_per_file: int = 130
    validation_per_file: int = 25
    network_steps: int = 4000


class GeneralConfig(Config, frozen=True):
    model: Shape = Shape()
    data: Data = Data()
    schedule: Schedule = Schedule(steps=6000, batch_size=32, learning_rate=3e-3, optimiser="muon", validate_every=500)


def tuning_config(base: Bundle, config_file: Path | None) -> GeneralConfig:
    """For `--from`: the base's shape, every class for the generator, and a short, gentle schedule."""
    if base.manifest.kind != "general":
        raise InputError(f"{base.folder} holds a {base.manifest.kind} model. --from needs a general one.")
    defaults = GeneralConfig(
        model=msgspec.convert(base.manifest.provenance["config"]["model"], Shape),
        data=Data(share_of_the_rest=1.0, judging_share=0.0, validation_per_file=400),
        schedule=Schedule(steps=300, learning_rate=6e-4, validate_every=50, patience=3),
    )
    config = read_config(config_file, defaults)
    if msgspec.structs.replace(config.model, word_dropout=defaults.model.word_dropout) != defaults.model:
        raise InputError(f"{config_file} changes the model's shape, which --from takes from {base.folder}.")
    return config
