"""The settings of `ontodef train general`. The defaults are those of the shipped model."""

from ontodef_training.config import Config, Schedule, Section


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
    share_of_the_rest: float = 0.14
    hide_siblings: float = 0.2  # the share of examples whose siblings' definitions are hidden
    judging_share: float = 0.12  # of each file's classes: kept from the generator, to fit the judges on
    judging_files: tuple[str, ...] = ()  # names, without endings, of files kept from it whole
    judging_per_file: int = 450
    ranking_per_file: int = 130
    validation_per_file: int = 25
    network_steps: int = 4000
    leave_out: tuple[str, ...] = ()  # for ablations: segments of the source, such as "SYNONYM"


class GeneralConfig(Config, frozen=True):
    model: Shape = Shape()
    data: Data = Data()
    schedule: Schedule = Schedule(steps=6000, batch_size=32, learning_rate=3e-3, optimiser="muon", validate_every=500)
