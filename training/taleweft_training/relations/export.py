"""Turn trained weights into the file that the binary embeds."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from random import Random

import torch
from torch import Tensor

from taleweft_training.device import DEVICE, on_device
from taleweft_training.model_file import quantised, write_model
from taleweft_training.reader.checkpoint import load_reader
from taleweft_training.reader.export import EPSILON
from taleweft_training.relations import pairs, siamese, training, wording
from taleweft_training.relations.network import Network
from taleweft_training.relations.senses import CONNECTIVES, NEED_NO_COMMA, SENSES, f1_scores, rounded
from taleweft_training.work import load_result

KIND = "relation"
# The gate adds a bias to the score of "unrelated", and takes off a multiple of the sentences' cosine.
GATES = list(product([halves / 2 for halves in range(18)], (0, 16, 24, 32)))
# What may be added to the scores of temporal and of contingency, which are found too seldom.
LIFTS = (0, 0.3, 0.6)
LEAST_NONE = 0.9
# The share of each score that comes from the wording and not from the encoder.
WORDING = 0.25


def gate(scores: Tensor, cosines: Tensor, truths: Sequence[str]) -> tuple[Tensor, Tensor]:
    """Each sense's bias and weight of the cosine: the best for the trial that still finds the unrelated pairs."""
    unrelated = torch.tensor([float(sense == "unrelated") for sense in SENSES], device=DEVICE)
    temporal, contingency = training.MEMBERS.T[:2]
    tried = []
    for (bias, slope), lifts in product(GATES, product(LIFTS, LIFTS)):
        biases = bias * unrelated + lifts[0] * temporal + lifts[1] * contingency
        guesses = training.relations_of(scores + biases - slope * cosines[:, None] * unrelated)
        figures = f1_scores(truths, guesses[: len(truths)])
        figures["none of unrelated"] = guesses[len(truths) :].count("none") / max(1, len(guesses) - len(truths))
        merit = min(figures["none of unrelated"], LEAST_NONE), figures["micro"] + figures["macro"]
        tried.append((merit, biases, slope, figures, f"the gate {bias} - {slope} x cosine and the lifts {lifts}"))
    _, biases, slope, figures, choice = max(tried, key=lambda trial: trial[0])
    print(f"dev, with nothing chosen on it: {rounded(tried[0][3])}\ndev, with {choice}: {rounded(figures)}")
    return biases, -slope * unrelated


@torch.no_grad()
def export(folder: Path, reader: Path, discourse: Path, output: Path) -> None:
    start, trial = load_reader(reader), pairs.trial(discourse / "dev.jsonl.xz")
    asked = trial + pairs.unrelated(trial, len(trial), Random(0))
    first, second = siamese.vectors_of(start, asked)
    network = Network(start.network.encoder, training.MOST_CONNECTIVES).to(DEVICE).eval()
    signature = network.encoder.pieces.weight[-1].clone()
    network.load_state_dict(load_result(folder, "train"))
    scores = training.sense_scores(network, start.vocabulary, asked)
    learned = pairs.trial(discourse / "train.jsonl.xz")
    windows = training.windows_of(network, start.vocabulary, learned + asked)
    table = WORDING * wording.fitted(windows[: len(learned)], [SENSES[pair.senses[0]] for pair in learned])
    by_wording = on_device(wording.features(windows[len(learned) :]) @ table).float()
    scores = (1 - WORDING) * scores + by_wording @ training.MEMBERS.T
    biases, likeness = gate(scores, (first * second).sum(1), [SENSES[pair.senses[0]] for pair in trial])

    left_out = ("encoder.pieces.", "connectives.", "marks", "source_biases")
    tensors = {name: value for name, value in network.state_dict().items() if not name.startswith(left_out)}
    tensors |= {"encoder.surface": network.surfaces(), "likeness": likeness, "signature": signature}
    tensors["senses.bias"] = (1 - WORDING) * (network.senses.bias + network.source_biases[pairs.SENTENCES]) + biases
    tensors["senses.weight"] = (1 - WORDING) * network.senses.weight
    tensors["wording.weight"] = torch.tensor(table.reshape(wording.ROWS, -1))
    connectives = [(words, sense, words not in NEED_NO_COMMA) for words, sense in CONNECTIVES.items()]
    settings = {"senses": list(SENSES), "connectives": connectives, "epsilon": EPSILON}
    write_model(output, KIND, quantised({name: value.cpu().numpy() for name, value in tensors.items()}), settings)
