"""The reader's sentence vectors, and the baseline on them: the Siamese design of Rehm and others (2020)."""

from collections.abc import Sequence
from random import Random

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize

from taleweft_training.device import DEVICE, lowest_precision
from taleweft_training.reader.atoms import atom_spans
from taleweft_training.reader.checkpoint import Reader
from taleweft_training.relations.network import stacked
from taleweft_training.relations.pairs import Pair
from taleweft_training.relations.senses import RELATIONS, SENSES
from taleweft_training.relations.training import batches_of

HIDDEN, BATCH, EPOCHS = 100, 16, 5


@torch.no_grad()
def vectors_of(reader: Reader, pairs: Sequence[Pair]) -> tuple[Tensor, Tensor]:
    """A unit vector for each first sentence, and for each second."""
    texts = sorted({text for pair in pairs for text in (pair.first, pair.second)})
    network, room = reader.network.eval(), reader.network.shape.window - 2
    windows = [reader.vocabulary.encode(text, atom_spans(text)).inputs[:room] for text in texts]
    vectors = {}
    for batch in batches_of(windows, Random(0)):
        inputs, present = stacked(reader.vocabulary, [windows[number] for number in batch])
        with lowest_precision():
            states = network.encoder(inputs, present)
        for number, own in zip(batch, states, strict=True):
            vectors[texts[number]] = normalize(network.gist(own[1 : len(windows[number]) + 1].mean(0)), dim=0)
    return torch.stack([vectors[pair.first] for pair in pairs]), torch.stack([vectors[pair.second] for pair in pairs])


def guesses(reader: Reader, learned: Sequence[Pair], asked: Sequence[Pair]) -> list[str]:
    """The paper's features and two layers, with the encoder frozen."""
    one, other = (side * side.shape[1] ** 0.5 for side in vectors_of(reader, [*learned, *asked]))
    features = torch.cat([one, other, (one - other).abs(), one * other, (one + other) / 2], 1)
    truths = torch.tensor([RELATIONS.index(SENSES[pair.senses[0]]) for pair in learned], device=DEVICE)
    layers = nn.Dropout(0.1), nn.Linear(features.shape[1], HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, len(RELATIONS))
    head = nn.Sequential(*layers).to(DEVICE)
    optimiser = torch.optim.AdamW(head.parameters(), 1e-4)
    for _ in range(EPOCHS):
        for batch in torch.split(torch.randperm(len(learned)), BATCH):
            torch.autograd.backward(cross_entropy(head(features[batch]), truths[batch]))
            optimiser.step()
            optimiser.zero_grad()
    return [RELATIONS[best] for best in head.eval()(features[len(learned) :]).argmax(1)]
