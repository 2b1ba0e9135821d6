"""The size of an encoder-decoder."""

from ontodef_training.config import Positive, Section, Share


class Shape(Section, frozen=True):
    width: Positive = 96
    heads: Positive = 4
    layers: Positive = 1  # of the encoder, and of the decoder
    dropout: Share = 0.1

    def __post_init__(self) -> None:
        if self.width % (2 * self.heads):
            raise ValueError("width must be a multiple of twice the heads")
