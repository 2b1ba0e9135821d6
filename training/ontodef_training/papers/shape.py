"""The size of an encoder-decoder."""

from typing import Annotated

import msgspec

from ontodef_training.config import Positive, Section


class Shape(Section, frozen=True):
    width: Positive = 128
    heads: Positive = 4
    layers: Positive = 2  # of the encoder, and of the decoder
    dropout: Annotated[float, msgspec.Meta(ge=0, lt=1)] = 0.1

    def __post_init__(self) -> None:
        if self.width % (2 * self.heads):
            raise ValueError("width must be a multiple of twice the heads")
