"""The description decoder (GiG, section 3.3), which is also Graphex's. It runs teacher-forced, or a step at a time."""

from collections.abc import Sequence
from typing import Literal

import torch
from torch import Tensor, nn

from ontodef.runtime.papers.vocabulary import END, LONGEST_DEFINITION, PAD
from ontodef_training.papers.attention import (
    AddAndNorm,
    FeedForward,
    MultiHeadAttention,
    attention_bias,
    position_table,
)
from ontodef_training.papers.shape import Shape

DecoderKind = Literal["transformer", "lstm"]


class SelfAttention(nn.Module):
    """Equation 8: h_t = MHA(x_t, x_1:t, x_1:t). Its state is the keys and values so far."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.attention = MultiHeadAttention(shape)
        self.empty_shape = (1, shape.heads, 0, shape.width // shape.heads)

    def forward(self, x: Tensor) -> Tensor:
        future = x.new_full((x.shape[1], x.shape[1]), -torch.inf).triu(1)
        result: Tensor = self.attention(x, *self.attention.keys_and_values(x), future)
        return result

    def step(self, x: Tensor, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """x: [batch, rows, width]; keys and values: [batch, rows, heads, past, d_n]."""
        key, value = self.attention.keys_and_values(x[:, :, None])
        keys, values = torch.cat([keys, key], 3), torch.cat([values, value], 3)
        return self.attention(x[:, :, None], keys, values).squeeze(2), keys, values


class LstmUnit(nn.Module):
    """What the LSTM decoder has in place of equation 8. Its state is the hidden and the cell vector."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.lstm = nn.LSTM(shape.width, shape.width, batch_first=True)
        self.empty_shape = (1, shape.width)

    def forward(self, x: Tensor) -> Tensor:
        states: Tensor = self.lstm(x)[0]
        return states

    def step(self, x: Tensor, hidden: Tensor, cell: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each is [batch, rows, width]."""
        input_weights, state_weights, input_bias, state_bias = self.lstm.parameters()
        gates = x @ input_weights.T + hidden @ state_weights.T + input_bias + state_bias
        keep_new, keep_old, new, show = gates.chunk(4, -1)
        cell = keep_old.sigmoid() * cell + keep_new.sigmoid() * new.tanh()
        hidden = show.sigmoid() * cell.tanh()
        return hidden, hidden, cell


class DecoderLayer(nn.Module):
    def __init__(self, shape: Shape, kind: DecoderKind) -> None:
        super().__init__()
        self.history = SelfAttention(shape) if kind == "transformer" else LstmUnit(shape)
        self.source = MultiHeadAttention(shape)
        self.add_history, self.add_source = AddAndNorm(shape), AddAndNorm(shape)
        self.feed_forward = FeedForward(shape) if kind == "transformer" else nn.Identity()

    def forward(self, x: Tensor, history: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Tensor:
        """Equation 9, h'_t = MHA(h_t, I, I), and the FFN of equation 10."""
        h = self.add_history(x, history)
        result: Tensor = self.feed_forward(self.add_source(h, self.source(h, keys, values, bias)))
        return result


class Decoder(nn.Module):
    """It owns the word table, which the encoder reads too. W_p of equation 10 is the table's first `writable` rows."""

    positions: Tensor

    def __init__(self, shape: Shape, kind: DecoderKind, words: int, writable: int) -> None:
        super().__init__()
        self.words = nn.Embedding(words, shape.width)
        self.word_bias = nn.Parameter(torch.zeros(writable))
        self.scale = shape.width**0.5
        nn.init.normal_(self.words.weight, std=1 / self.scale)
        self.register_buffer("positions", position_table(LONGEST_DEFINITION, shape.width), persistent=False)
        self.dropout = nn.Dropout(shape.dropout)
        self.layers = [DecoderLayer(shape, kind) for _ in range(shape.layers)]
        self.registered_layers = nn.ModuleList(self.layers)

    def embed(self, words: Tensor) -> Tensor:
        embedded: Tensor = self.words(words) * self.scale
        return embedded

    def logits(self, h: Tensor) -> Tensor:
        """Equation 10, before its softmax."""
        return nn.functional.linear(h, self.words.weight[: self.word_bias.shape[0]], self.word_bias)

    def forward(self, source: Tensor, present: Tensor, target: Tensor) -> Tensor:
        """The cross-entropy for a word of `target` (GiG's equation 2, Graphex's 9). source: [batch, rows, width]."""
        before = nn.functional.pad(target[:, :-1], (1, 0), value=END)
        x = self.dropout(self.embed(before) + self.positions[: target.shape[1]])
        for layer in self.layers:
            x = layer(x, layer.history(x), *layer.source.keys_and_values(source), attention_bias(present, x))
        # Not `cross_entropy`, which under a CPU's autocast first copies all the logits to fp32.
        log_chances = self.logits(x[target != PAD]).log_softmax(-1)
        return -log_chances.gather(1, target[target != PAD][:, None]).float().mean()

    def start(self, source: Tensor, present: Tensor) -> tuple[list[Tensor], list[Tensor]]:
        """The memory, which every step reads, and the state before the first step, which has one row."""
        memory = [tensor for layer in self.layers for tensor in layer.source.keys_and_values(source)]
        state = [source.new_zeros(source.shape[0], *layer.history.empty_shape) for layer in self.layers for _ in "kv"]
        return [*memory, attention_bias(present, source)], state

    def step(
        self, tokens: Tensor, position: Tensor, origins: Tensor, memory: Sequence[Tensor], state: Sequence[Tensor]
    ) -> tuple[Tensor, list[Tensor]]:
        """The next word's probabilities, and the next state. Row r continues row `origins[r]` of `state`."""
        picked = origins + torch.arange(origins.shape[0], device=origins.device)[:, None] * state[0].shape[1]
        state = [tensor.flatten(0, 1)[picked] for tensor in state]
        x = self.embed(tokens) + self.positions[position]
        after = []
        for i, layer in enumerate(self.layers):
            history, *kept = layer.history.step(x, state[2 * i], state[2 * i + 1])
            x = layer(x, history, memory[2 * i], memory[2 * i + 1], memory[-1])
            after += kept
        return self.logits(x).softmax(-1), after
