import logging

import pytest

from papers.orchard import FRUITS, write_orchard


@pytest.fixture(scope="session")
def orchard(tmp_path_factory):
    """A folder with orchard.obo, annotations.tsv and genes.tsv."""
    return write_orchard(tmp_path_factory.mktemp("orchard"))


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A BERT with random weights, in Hugging Face's layout, so that nothing is downloaded."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("encoder")
    letters = "abcdefghijklmnopqrstuvwxyz"
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *FRUITS, *letters, *(f"##{letter}" for letter in letters)]
    BertTokenizer(vocab={piece: number for number, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session", autouse=True)
def without_torch_traces():
    """pytest gives this logger a handler, and torch then records every step of an export."""
    logging.getLogger("torch.__trace").disabled = True
