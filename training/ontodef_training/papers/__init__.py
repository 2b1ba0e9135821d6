"""What Graphex and GiG share: the Transformer, the recurrent layers and the vocabulary."""
