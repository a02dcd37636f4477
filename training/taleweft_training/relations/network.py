"""The reader's encoder, reading two passages in one window. The binary must lay a window out in the same way."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, one_hot

from taleweft_training.device import on_device
from taleweft_training.reader.atoms import CASE, CASES, GAP, KEY, PIECE, SPACE, Integers, Vocabulary, atom_spans
from taleweft_training.reader.encoder import SURFACES, Encoder
from taleweft_training.relations.pairs import SOURCES
from taleweft_training.relations.senses import SENSES

# A piece's mark takes the place of its key: whether it is in the second passage, and whether the other has it too.
MARK, SECOND, SHARED, MARKS = KEY, 1, 2, 4
HIDDEN = 256
# Of a deeper reader only the first layers are tuned, which bounds the file, the training and the time for a pair.
MOST_LAYERS = 4


def window_of(vocabulary: Vocabulary, first: str, second: str, size: int) -> Integers:
    """Each passage keeps its start. The longer is cut first."""
    one, other = (vocabulary.encode(text, atom_spans(text)).inputs for text in (first, second))
    room = size - 2
    one = one[: max(room // 2, room - len(other))]
    other = other[: room - len(one)]
    other[:1, GAP] = SPACE
    one[:, MARK] = SHARED * np.isin(one[:, PIECE], other[:, PIECE])
    other[:, MARK] = SHARED * np.isin(other[:, PIECE], one[:, PIECE]) + SECOND
    return np.concatenate([one, other])


def stacked(vocabulary: Vocabulary, windows: Sequence[Integers]) -> tuple[Tensor, Tensor]:
    # Few distinct lengths, since each shape of product is compiled anew.
    length = -(-(max(map(len, windows)) + 2) // 4) * 4
    inputs, present = vocabulary.framed(list(windows), length)
    return on_device(inputs), on_device(present)


class Network(nn.Module):
    def __init__(self, encoder: Encoder, connectives: int) -> None:
        super().__init__()
        width = encoder.pieces.embedding_dim
        self.encoder = encoder
        del encoder.layers[MOST_LAYERS:]
        # The binary has these only once, in the reader.
        encoder.pieces.requires_grad_(False)
        self.marks = nn.Parameter(torch.zeros(MARKS, width))
        self.hidden, self.senses = nn.Linear(4 * width, HIDDEN), nn.Linear(HIDDEN, len(SENSES))
        self.dropout = nn.Dropout(0.2)
        self.source_biases = nn.Parameter(torch.zeros(SOURCES, len(SENSES)))
        self.connectives = nn.Linear(HIDDEN, connectives)

    def surfaces(self) -> Tensor:
        """A row for each mark and surface."""
        return (self.marks[:, None] + self.encoder.surface).flatten(0, 1)

    def forward(self, inputs: Tensor, present: Tensor) -> tuple[Tensor, Tensor]:
        """Scores of the senses, without a source's biases, and of the connectives."""
        encoder, length = self.encoder, inputs.shape[1]
        rows = SURFACES * inputs[..., MARK] + CASES * inputs[..., GAP] + inputs[..., CASE]
        surface = one_hot(rows, MARKS * SURFACES).float() @ self.surfaces()
        states = encoder.dropout(
            encoder.norm(encoder.pieces(inputs[..., PIECE]) + encoder.positions[:length] + surface)
        )
        for layer in encoder.layers:
            states = layer(states, present)
        # The opening and the closing piece count with the first passage, so neither mean is of nothing.
        second = inputs[..., MARK] & SECOND > 0
        parts = torch.stack([present & ~second, second, second & (second.cumsum(1) == 1)], 1).float()
        one, other, start = (parts / parts.sum(2, keepdim=True).clamp(min=1) @ states).unbind(1)
        hidden = gelu(self.hidden(self.dropout(torch.cat([one, other, start, one * other], 1))))
        return self.senses(hidden).float(), self.connectives(hidden).float()
