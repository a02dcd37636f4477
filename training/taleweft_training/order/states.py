"""Read the pairs' texts once, and keep what the head sees of each pair."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from taleweft_training.corpora.temporal import TimedPair
from taleweft_training.reader.atoms import Integers, atom_spans
from taleweft_training.reader.checkpoint import Reader
from taleweft_training.reader.reading import slide
from taleweft_training.reader.sheets import BOUNDARY, HEAD, INSIDE, SENTENCE, UNKNOWN

RELATIONS = ("before", "after", "overlap")
# crates/reader/src/temporal_order.rs numbers these two in the same way.
KINSHIPS = APART, SIDE_BY_SIDE, FIRST_IS_PARENT, FIRST_IS_ABOVE, SECOND_IS_PARENT, SECOND_IS_ABOVE = range(6)
DISTANCES = 7
TEXTS_PER_GROUP = 48


@dataclass
class Examples:
    states: Tensor  # [pairs, (first, second), width]
    kinships: Tensor
    distances: Tensor
    relations: Tensor
    leads: Tensor


def steps_up(heads: Integers, word: int, ancestor: int) -> int | None:
    """Heads are chosen one by one here, so they may run in a circle."""
    for steps in range(1, len(heads)):
        if heads[word] in (word, UNKNOWN):
            break
        if (word := int(heads[word])) == ancestor:
            return steps
    return None


def kinship(rows: Integers, first: int, second: int) -> int:
    if (rows[first + 1 : second + 1, BOUNDARY] == SENTENCE).any():
        return APART
    if steps := steps_up(rows[:, HEAD], second, first):
        return FIRST_IS_PARENT if steps == 1 else FIRST_IS_ABOVE
    if steps := steps_up(rows[:, HEAD], first, second):
        return SECOND_IS_PARENT if steps == 1 else SECOND_IS_ABOVE
    return SIDE_BY_SIDE


def distance(rows: Integers, first: int, second: int) -> int:
    words = int((rows[first + 1 : second + 1, BOUNDARY] > INSIDE).sum())
    return min(max(words, 1).bit_length(), DISTANCES) - 1


@torch.no_grad()
def examples_of(reader: Reader, pairs: Sequence[TimedPair]) -> Examples:
    reader.network.eval()
    by_text = defaultdict(list)
    for pair in pairs:
        by_text[pair.text].append(pair)
    spans = {text: atom_spans(text) for text in by_text}
    pieces = {text: reader.vocabulary.encode(text, spans[text]) for text in by_text}
    # Texts of like length need little padding.
    texts = sorted(by_text, key=lambda text: len(pieces[text].inputs))
    kept, facts, leads = [], [], []
    for at in range(0, len(texts), TEXTS_PER_GROUP):
        group = texts[at : at + TEXTS_PER_GROUP]
        inputs = np.concatenate([pieces[text].inputs for text in group])
        ends = np.cumsum([len(pieces[text].inputs) for text in group])
        rows, states = slide(reader, inputs, np.full(len(inputs), UNKNOWN), ends)
        for text, start in zip(group, np.append(0, ends[:-1]), strict=True):
            for pair in by_text[text]:
                atoms = np.searchsorted(spans[text][:, 0], [pair.first, pair.second], side="right") - 1
                first, second = (start + pieces[text].firsts[atoms]).tolist()
                kept.append(states[[first, second]].half().cpu())
                facts.append(
                    (kinship(rows, first, second), distance(rows, first, second), RELATIONS.index(pair.relation))
                )
                leads.append(pair.lead)
    kinships, distances, relations = torch.tensor(facts).unbind(1)
    return Examples(torch.stack(kept), kinships, distances, relations, torch.tensor(leads))
