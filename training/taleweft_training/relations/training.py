"""Fine-tuning that a single core can afford."""

import copy
import time
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from taleweft_training.device import DEVICE, lowest_precision
from taleweft_training.reader.atoms import Integers, Vocabulary
from taleweft_training.relations.network import Network, stacked, window_of
from taleweft_training.relations.pairs import CLAUSES, SENTENCES, Pair, unrelated
from taleweft_training.relations.senses import RELATIONS, SENSES

BATCH = 32
ENCODER_RATE, HEAD_RATE = 1.5e-4, 1e-3
WARM_UP = 0.05
AVERAGING = 0.99
MOST_CONNECTIVES = 80
CONNECTIVE_WEIGHT = 0.3
UNRELATED_SHARE = 0.25
# [senses, relations]
MEMBERS = torch.tensor([[float(own == relation) for relation in RELATIONS] for own in SENSES.values()], device=DEVICE)


def rounds_of(annotated: list[Pair], mined: list[Pair], rounds: int, random: Random) -> list[list[Pair]]:
    """Every round has all annotated sentences. The free pairs thin out, and the last round has none."""
    sentences = [pair for pair in annotated if pair.source == SENTENCES]
    free = mined + [pair for pair in annotated if pair.source == CLAUSES]
    shares = random.choices(range(rounds), [(rounds - 1 - number) ** 2 + 1e-9 for number in range(rounds)], k=len(free))
    count = int(UNRELATED_SHARE * len(sentences))
    return [
        sentences
        + [pair for pair, share in zip(free, shares, strict=True) if share == number]
        + unrelated(sentences, count * 2 // 3, random)
        + unrelated(mined or sentences, count // 3, random)
        for number in range(rounds)
    ]


def batches_of(windows: Sequence[Integers], random: Random) -> list[list[int]]:
    order = sorted(range(len(windows)), key=lambda number: len(windows[number]) + 2 * random.random())
    batches = [order[start : start + BATCH] for start in range(0, len(order), BATCH)]
    return random.sample(batches, len(batches))


def windows_of(network: Network, vocabulary: Vocabulary, pairs: Sequence[Pair]) -> list[Integers]:
    return [window_of(vocabulary, pair.first, pair.second, len(network.encoder.positions)) for pair in pairs]


def loss_of(network: Network, scores: tuple[Tensor, Tensor], pairs: list[Pair], connectives: dict[str, int]) -> Tensor:
    """The sense and its relation count alike. Any of a pair's senses is right."""
    senses = (scores[0] + network.source_biases[[pair.source for pair in pairs]]).softmax(1)
    right = torch.tensor([[float(sense in pair.senses) for sense in SENSES] for pair in pairs], device=DEVICE)
    chances = torch.stack([(senses * right).sum(1), (senses @ MEMBERS * (right @ MEMBERS > 0)).sum(1)])
    words = torch.tensor([connectives.get(pair.connective or "", -100) for pair in pairs], device=DEVICE)
    guessing = cross_entropy(scores[1], words, reduction="sum") / len(pairs)
    return -(chances + 1e-8).log().mean() + CONNECTIVE_WEIGHT * guessing


def train(
    network: Network,
    vocabulary: Vocabulary,
    rounds: list[list[Pair]],
    random: Random,
    after_round: Callable[[Network], None],
) -> None:
    """`after_round` gets the running average of the weights."""
    counts = Counter(pair.connective for pairs in rounds for pair in pairs if pair.connective)
    connectives = {words: number for number, (words, _) in enumerate(counts.most_common(MOST_CONNECTIVES))}
    learned = {name: value for name, value in network.named_parameters() if value.requires_grad}
    groups = [
        {"params": [value for name, value in learned.items() if name.startswith("encoder.") == inside], "lr": rate}
        for inside, rate in ((True, ENCODER_RATE), (False, HEAD_RATE))
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    steps = sum(-(-len(pairs) // BATCH) for pairs in rounds)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * steps), 1.05 - step / steps)
    )
    average = copy.deepcopy(network).eval()
    averaged = [value for name, value in average.named_parameters() if name in learned]
    network.train()
    for pairs in rounds:
        windows = windows_of(network, vocabulary, pairs)
        for batch in batches_of(windows, random):
            with lowest_precision():
                scores = network(*stacked(vocabulary, [windows[number] for number in batch]))
            loss = loss_of(network, scores, [pairs[number] for number in batch], connectives)
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(learned.values(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            with torch.no_grad():
                for mean, value in zip(averaged, learned.values(), strict=True):
                    mean.lerp_(value, max(1 - AVERAGING, 1 / schedule.last_epoch**0.7))
            if schedule.last_epoch % 50 == 0:
                print(
                    f"step {schedule.last_epoch} of {steps}: {loss.item():.2f}, {time.process_time():.0f} s", flush=True
                )
        after_round(average)


@torch.no_grad()
def sense_scores(network: Network, vocabulary: Vocabulary, pairs: Sequence[Pair]) -> Tensor:
    """[pairs, senses], as for whole sentences."""
    windows, scores = windows_of(network, vocabulary, pairs), torch.zeros(len(pairs), len(SENSES), device=DEVICE)
    for batch in batches_of(windows, Random(0)):
        with lowest_precision():
            scores[batch] = network(*stacked(vocabulary, [windows[number] for number in batch]))[0]
    return scores + network.source_biases[SENTENCES]


def relations_of(scores: Tensor) -> list[str]:
    return [RELATIONS[best] for best in (scores.softmax(1) @ MEMBERS).argmax(1).tolist()]
