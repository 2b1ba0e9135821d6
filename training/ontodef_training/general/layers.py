"""Pre-norm Transformer layers whose one code path serves teacher forcing and step-by-step decoding."""

import torch
from torch import Tensor, nn


def split_heads(x: Tensor, heads: int) -> Tensor:
    """[..., length, width] -> [..., heads, length, width / heads]"""
    return torch.unflatten(x, -1, (heads, -1)).transpose(-2, -3)


def attend(queries: Tensor, keys: Tensor, values: Tensor, bias: Tensor | None) -> Tensor:
    """Heads in, merged heads out. `keys` come transposed: [..., heads, width / heads, length]."""
    scores = (queries * queries.shape[-1] ** -0.5) @ keys
    weights = torch.softmax(scores if bias is None else scores + bias.to(scores.dtype), dim=-1)
    return (weights @ values).transpose(-2, -3).flatten(-2)


def feed_forward(width: int, inner: int) -> nn.Sequential:
    return nn.Sequential(nn.LayerNorm(width), nn.Linear(width, inner), nn.ReLU(inplace=True), nn.Linear(inner, width))


class EncoderLayer(nn.Module):
    def __init__(self, width: int, heads: int, inner: int) -> None:
        super().__init__()
        self.heads = heads
        self.norm = nn.LayerNorm(width)
        self.projection = nn.Linear(width, 3 * width, bias=False)
        self.output = nn.Linear(width, width, bias=False)
        self.feed_forward = feed_forward(width, inner)

    def forward(self, x: Tensor, padding: Tensor) -> Tensor:
        """x: [batch, source, width]; padding: [batch, 1, 1, source], added to the attention scores."""
        queries, keys, values = (split_heads(part, self.heads) for part in self.projection(self.norm(x)).chunk(3, -1))
        x = x + self.output(attend(queries, keys.transpose(-1, -2), values, padding))
        result: Tensor = x + self.feed_forward(x)
        return result


class DecoderLayer(nn.Module):
    """Works on [batch, queries, width]. The queries are one text's positions, or the rows that are being sampled."""

    def __init__(self, width: int, heads: int, inner: int) -> None:
        super().__init__()
        self.heads = heads
        self.own_norm = nn.LayerNorm(width)
        self.own_projection = nn.Linear(width, 3 * width, bias=False)
        self.own_output = nn.Linear(width, width, bias=False)
        self.source_norm = nn.LayerNorm(width)
        self.source_query = nn.Linear(width, width, bias=False)
        self.source_projection = nn.Linear(width, 2 * width, bias=False)
        self.source_output = nn.Linear(width, width, bias=False)
        self.feed_forward = feed_forward(width, inner)

    def remember(self, encoded: Tensor) -> tuple[Tensor, Tensor]:
        keys, values = (split_heads(part, self.heads) for part in self.source_projection(encoded).chunk(2, -1))
        return keys.transpose(-1, -2), values

    def read_own_text(self, x: Tensor) -> Tensor:
        queries, keys, values = (split_heads(p, self.heads) for p in self.own_projection(self.own_norm(x)).chunk(3, -1))
        future = torch.full((x.shape[1], x.shape[1]), -torch.inf, device=x.device).triu(1)
        result: Tensor = x + self.own_output(attend(queries, keys.transpose(-1, -2), values, future))
        return result

    def read_own_cache(self, x: Tensor, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """keys, values: [batch, rows, heads, past, width / heads]. Also returns them, one step longer."""
        query, key, value = self.own_projection(self.own_norm(x)).unflatten(-1, (3 * self.heads, 1, -1)).chunk(3, 2)
        keys, values = torch.cat([keys, key], 3), torch.cat([values, value], 3)
        read = attend(query, keys.transpose(-1, -2), values, None).squeeze(2)
        return x + self.own_output(read), keys, values

    def read_source(self, x: Tensor, keys: Tensor, values: Tensor, padding: Tensor) -> Tensor:
        queries = split_heads(self.source_query(self.source_norm(x)), self.heads)
        x = x + self.source_output(attend(queries, keys, values, padding))
        result: Tensor = x + self.feed_forward(x)
        return result
