"""What `ontodef train granularity` can be told in a TOML file."""

from ontodef_training.config import Config, Positive, Schedule, Section


class LevelSettings(Section, frozen=True):
    classes: Positive = 1500  # at most, from each ontology
    hidden: Positive = 384
    dropout: float = 0.3
    schedule: Schedule = Schedule(
        steps=3000, batch_size=128, learning_rate=3e-3, validate_every=500, checkpoint_every=500
    )


class ParentSettings(Section, frozen=True):
    classes: Positive = 500  # at most, from each ontology
    hidden: Positive = 96
    schedule: Schedule = Schedule(
        steps=4000, batch_size=32, learning_rate=4e-3, validate_every=500, checkpoint_every=500
    )


class GranularityConfig(Config, frozen=True):
    levels: LevelSettings = LevelSettings()
    parents: ParentSettings = ParentSettings()
