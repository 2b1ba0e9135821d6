"""The local embedding l (section 3.2.2): a frozen pretrained encoder's vector for each word of the label."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer
from transformers.utils.logging import disable_progress_bar

from ontodef.errors import ModelError
from ontodef.runtime.papers.labels import Pieces, label_words
from ontodef_training.papers.writing import as_tensors

_BATCH = 64


class LocalEncoder(nn.Module):
    def __init__(self, name: str | Path) -> None:
        """`name` is a model on Hugging Face, or a folder that holds one."""
        super().__init__()
        disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            self.pretrained = AutoModel.from_pretrained(
                name, trust_remote_code=False, attn_implementation="eager", dtype=torch.float32
            )
        except (OSError, ValueError) as error:
            raise ModelError(
                f"Cannot load the encoder {name}: {str(error).splitlines()[0]} "
                "Give --encoder another model's name on Hugging Face, or a folder that holds one."
            ) from error
        self.tokenizer_json: str = self._tokenizer.backend_tokenizer.to_str()
        self.pieces = Pieces(self.tokenizer_json)
        self.width: int = self.pretrained.config.hidden_size
        self.requires_grad_(False).eval()

    def save(self, folder: Path) -> None:
        self._tokenizer.save_pretrained(folder)
        self.pretrained.save_pretrained(folder)

    def forward(self, pieces: Tensor, present: Tensor, pooling: Tensor) -> Tensor:
        """[batch, words, the encoder's width]"""
        states: Tensor = self.pretrained(input_ids=pieces, attention_mask=present).last_hidden_state
        return pooling @ states

    def embed_all(self, labels: Sequence[str]) -> list[Tensor]:
        """Each label's [words, width], on the CPU."""
        order = sorted(range(len(labels)), key=lambda i: len(labels[i]))
        found: dict[int, Tensor] = {}
        for start in range(0, len(order), _BATCH):
            numbers = order[start : start + _BATCH]
            inputs = as_tensors(self.pieces([labels[i] for i in numbers]))
            vectors = self(**{name: x.to(self.pretrained.device) for name, x in inputs.items()}).cpu()
            found |= {i: rows[: len(label_words(labels[i])) or 1] for i, rows in zip(numbers, vectors, strict=True)}
        return [found[i] for i in range(len(labels))]

    def word_table(self, words: Sequence[str], width: int) -> Tensor:
        """[words, at most `width`] of unit variance: the pretrained word embeddings' principal components."""
        table = self.pretrained.get_input_embeddings().weight.cpu()
        inputs = as_tensors(self.pieces(words))
        vectors = (inputs["pooling"][:, :1] @ table[inputs["pieces"]]).squeeze(1)
        vectors = vectors - vectors.mean(0)
        components = vectors @ torch.linalg.svd(vectors, full_matrices=False).Vh[:width].T
        return nn.functional.layer_norm(components, components.shape[1:])
