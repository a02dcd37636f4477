"""A pretrained reranker, and a second copy of its upper layers that learns to mark the answer.

The reranker itself stays as it is, so it keeps all its skill, and both share the work of the lower layers.
"""

from copy import deepcopy

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from taleweft_training.answers.windows import IN_SENTENCE, MARKS, Batch
from taleweft_training.reader.encoder import Encoder
from taleweft_training.reader.pretrained import Pretrained

WINDOW = 192
NEVER = -1e4


class Tower(nn.Module):
    """Some layers, and a score for the whole window."""

    def __init__(self, layers: nn.Module, width: int) -> None:
        super().__init__()
        self.layers, self.pooler, self.classifier = layers, nn.Linear(width, width), nn.Linear(width, 1)

    def forward(self, states: Tensor, present: Tensor) -> tuple[Tensor, Tensor]:
        for layer in self.layers.children():
            states = layer(states, present)
        return states, self.classifier(self.pooler(states[:, 0]).tanh())[:, 0]


class Network(nn.Module):
    def __init__(self, reranker: Pretrained) -> None:
        super().__init__()
        shape, weights = reranker.encoder(range(reranker.layers), WINDOW, 0.0)
        theirs, shared = load_file(reranker.folder / "model.safetensors"), reranker.layers // 2
        self.encoder = Encoder(shape)
        self.encoder.load_state_dict(weights)
        sides = theirs["bert.embeddings.token_type_embeddings.weight"]
        self.encoder.surface = nn.Parameter(sides - sides[0])
        self.ranker = Tower(nn.ModuleList(list(self.encoder.layers)[shared:]), shape.width)
        self.encoder.layers = nn.ModuleList(list(self.encoder.layers)[:shared])
        for ours, name in ((self.ranker.pooler, "bert.pooler.dense"), (self.ranker.classifier, "classifier")):
            ours.load_state_dict({kind: theirs[f"{name}.{kind}"] for kind in ("weight", "bias")})
        self.extractor = deepcopy(self.ranker)
        # The reranker's scores run from -11 to 11, which is too sure for a start.
        self.extractor.classifier.weight.data /= 3
        self.marks = nn.Parameter(torch.zeros(MARKS, shape.width))
        self.ends = nn.Linear(shape.width, 2)
        self.encoder.requires_grad_(False)
        self.ranker.requires_grad_(False)

    def shared(self, batch: Batch) -> Tensor:
        encoder = self.encoder
        positions = encoder.positions[: batch.pieces.shape[1]]
        states: Tensor = encoder.norm(encoder.pieces(batch.pieces) + positions + encoder.surface[batch.sides])
        for layer in encoder.layers:
            states = layer(states, batch.present)
        return states

    def forward(self, batch: Batch) -> Tensor:
        """Each piece's score as the answer's first and last. The opening piece stands for no answer."""
        states, score = self.extractor(self.shared(batch) + self.marks[batch.marks], batch.present)
        ends = self.ends(states).masked_fill((batch.marks < IN_SENTENCE)[..., None], NEVER)
        return torch.cat([-score[:, None, None].expand(-1, 1, 2), ends[:, 1:]], 1)
