"""Teach the extractor, score it, and write the file that the binary embeds."""

import time
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from taleweft_training.answers.examples import examples_of
from taleweft_training.answers.network import WINDOW, Network
from taleweft_training.answers.windows import Batch, batch_of, window_of
from taleweft_training.device import DEVICE
from taleweft_training.model_file import LARGEST_WEIGHT, quantised, write_model
from taleweft_training.reader.atoms import Vocabulary
from taleweft_training.reader.export import ATTENTION_HEADS
from taleweft_training.reader.pretrained import Pretrained, download
from taleweft_training.work import load_result, save_result

KIND = "answers"
BATCH, BATCHES_SORTED_TOGETHER = 12, 40
RATE, RATE_OF_NEW_PARTS, WARM_UP = 2e-4, 1.5e-3, 25
# The weights that are kept are a running mean, which does what a falling rate would, wherever training stops.
MEMORY = 0.993
# The table of pieces is half the file. With values up to this, it packs a third smaller in a wheel.
LARGEST_PIECE_WEIGHT = 31


def fetch(folder: Path, source: str) -> None:
    download(source, folder / "reranker")


def batches(path: Path, vocabulary: Vocabulary, seed: int) -> Iterator[Batch]:
    """Of like lengths, without end. Each round draws its examples anew."""
    for round_seed in count(seed):
        examples, random, size = examples_of(path, round_seed), Random(round_seed), BATCH * BATCHES_SORTED_TOGETHER
        for at in range(0, len(examples), size):
            windows = [window_of(example, vocabulary) for example in examples[at : at + size]]
            windows = sorted((it for it in windows if it.rows.shape[1] <= WINDOW), key=lambda it: it.rows.shape[1])
            starts = range(0, len(windows), BATCH)
            yield from (batch_of(windows[start : start + BATCH]) for start in random.sample(starts, len(starts)))


def train(folder: Path, questions: Path, steps: int, minutes: float | None, seed: int) -> None:
    """Goes on from where an earlier run in the same folder stopped."""
    began, reranker = time.monotonic(), Pretrained(folder / "reranker")
    torch.manual_seed(seed)
    network = Network(reranker).to(DEVICE)
    learned = {name: value for name, value in network.named_parameters() if value.requires_grad}
    groups = [
        {"params": network.extractor.parameters(), "peak": RATE},
        {"params": [network.marks, *network.ends.parameters()], "peak": RATE_OF_NEW_PARTS},
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    done, means, losses = 0, {name: value.detach().clone() for name, value in learned.items()}, []
    if (folder / "train.pickle").exists():
        done, means, weights, state = load_result(folder, "train")
        network.load_state_dict(weights, strict=False)
        optimizer.load_state_dict(state)
    for batch in islice(batches(questions / "train.jsonl.xz", reranker.vocabulary, seed), done, steps):
        done += 1
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * min(1, done / WARM_UP)
        loss = functional.cross_entropy(network(batch), batch.answers)
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(learned.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        for name, mean in means.items():
            mean.lerp_(learned[name].detach(), max(1 - MEMORY, 9 / (8 + done)))
        losses.append(loss.item())
        is_last = done == steps or (minutes is not None and time.monotonic() - began > 60 * minutes)
        if done % 100 == 0 or is_last:
            print(f"step {done}: loss {np.mean(losses[-100:]):.3f}, {time.monotonic() - began:.0f} s", flush=True)
            save_result(folder, "train", (done, means, learned, optimizer.state_dict()))
        if is_last:
            break


def trained(folder: Path) -> tuple[Network, Pretrained]:
    reranker = Pretrained(folder / "reranker")
    network = Network(reranker).to(DEVICE).eval()
    network.load_state_dict(load_result(folder, "train")[1], strict=False)
    return network, reranker


def overlap(first: Sequence[int], second: Sequence[int]) -> float:
    """The F1 of two runs of pieces, each given by its first and last."""
    shared = max(0, min(first[1], second[1]) - max(first[0], second[0]) + 1)
    return 2 * shared / (first[1] - first[0] + second[1] - second[0] + 2)


@torch.no_grad()
def score(folder: Path, questions: Path, steps: int) -> None:
    network, reranker = trained(folder)
    overlaps, refusals = [], []
    for batch in islice(batches(questions / "dev.jsonl.xz", reranker.vocabulary, 0), steps):
        for scores, answer in zip(network(batch).log_softmax(1), batch.answers.tolist(), strict=True):
            pairs = (scores[1:, :1] + scores[1:, 1]).exp().triu()
            first, last = divmod(int(pairs.argmax()), len(pairs))
            refusals.append((float(scores[0].mean().exp()) > 0.5) == (answer[0] == 0))
            if answer[0]:
                overlaps.append(overlap((first + 1, last + 1), answer))
    exact = np.mean(np.array(overlaps) == 1)
    print(f"exact {exact:.3f}, F1 {np.mean(overlaps):.3f}, rightly refused or not {np.mean(refusals):.3f}")


def export(folder: Path, output: Path) -> None:
    network, reranker = trained(folder)
    tensors = {name: value.cpu().numpy() for name, value in network.state_dict().items()}
    stored = quantised(tensors, ("ends.weight", "ranker.classifier.weight", "extractor.classifier.weight"))
    stored["encoder.pieces.scale"] *= LARGEST_WEIGHT / LARGEST_PIECE_WEIGHT
    coarse = tensors["encoder.pieces.weight"] / stored["encoder.pieces.scale"][:, None]
    stored["encoder.pieces.weight"] = np.rint(coarse).astype(np.int8)
    write_model(output, KIND, stored, {"epsilon": reranker.epsilon, "heads": ATTENTION_HEADS})
