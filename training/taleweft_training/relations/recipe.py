"""The stages that make the relation model."""

from collections import Counter
from pathlib import Path
from random import Random

import torch

from taleweft_training.device import DEVICE
from taleweft_training.reader.checkpoint import load_reader
from taleweft_training.relations import mining, pairs, siamese, training
from taleweft_training.relations.network import Network
from taleweft_training.relations.senses import SENSES, f1_scores, rounded
from taleweft_training.work import load_result, save_result

DROPOUT = 0.1


def mine(folder: Path, paths: list[Path], per_sense: int, seed: int) -> None:
    mined = mining.mined(paths, per_sense, Random(seed))
    print(dict(Counter(pair.senses[0] for pair in mined)))
    save_result(folder, "mine", mined)


def train(folder: Path, reader: Path, discourse: Path, rounds: int, seed: int) -> None:
    torch.manual_seed(seed)
    random, start = Random(seed), load_reader(reader, dropout=DROPOUT)
    network = Network(start.network.encoder, training.MOST_CONNECTIVES).to(DEVICE)
    trial = pairs.trial(discourse / "dev.jsonl.xz")

    def keep(average: Network) -> None:
        guesses = training.relations_of(training.sense_scores(average, start.vocabulary, trial))
        print("dev:", rounded(f1_scores([SENSES[pair.senses[0]] for pair in trial], guesses)), flush=True)
        save_result(folder, "train", {name: value.cpu() for name, value in average.state_dict().items()})

    annotated, mined = pairs.annotated(discourse / "train.jsonl.xz"), load_result(folder, "mine")
    training.train(network, start.vocabulary, training.rounds_of(annotated, mined, rounds, random), random, keep)


def baseline(reader: Path, discourse: Path, seed: int) -> None:
    torch.manual_seed(seed)
    learned, trial = (pairs.trial(discourse / f"{split}.jsonl.xz") for split in ("train", "dev"))
    truths = [SENSES[pair.senses[0]] for pair in trial]
    [(commonest, _)] = Counter(SENSES[pair.senses[0]] for pair in learned).most_common(1)
    print("the majority:", rounded(f1_scores(truths, [commonest] * len(trial))))
    print("Siamese:", rounded(f1_scores(truths, siamese.guesses(load_reader(reader), learned, trial))))
