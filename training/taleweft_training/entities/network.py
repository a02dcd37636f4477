"""A weighted sum of an option's features, and one hidden layer beside it. Choosing no option scores 0."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from taleweft_training.model_file import Tensors

BATCH = 128
# The binary works out so many hidden units together.
LANES = 16


@dataclass
class Example:
    features: NDArray[np.float16]  # a row for each option
    right: NDArray[np.bool_]  # if none is, the right choice is none
    weight: float = 1
    may_be_none: bool = False  # whether choosing none is right too
    surprise: float = 0  # an answer that is less likely than this counts for little


@dataclass
class Settings:
    units: int
    steps: int
    decay: float
    dropout: float
    rate: float = 0.004
    hidden_features: range = range(0)  # those that it never sees


def scores(weights: Tensors, features: NDArray[np.float32], gates: NDArray[np.float32] | float = 1) -> Tensors:
    units = np.maximum(features @ weights["hidden"] + weights["biases"], 0) * gates
    return {"units": units, "scores": features @ weights["linear"] + units @ weights["output"]}


def probabilities(weights: Tensors, example: Example) -> NDArray[np.float64]:
    """Each option's. The rest is that of none."""
    odds = np.exp(np.clip(scores(weights, example.features.astype(np.float32))["scores"], -60, 60).astype(np.float64))
    return np.asarray(odds / (1 + odds.sum()), np.float64)


def gradients(weights: Tensors, batch: list[Example], generator: np.random.Generator, dropout: float) -> Tensors:
    """Of the mean negative log probability of the right options together."""
    features = np.concatenate([example.features for example in batch], dtype=np.float32)
    right = np.concatenate([example.right for example in batch])
    owners = np.repeat(np.arange(len(batch)), [len(example.right) for example in batch])
    kept = generator.random((len(batch), len(weights["biases"])), np.float32) >= dropout
    gates = (kept / np.float32(1 - dropout)).astype(np.float32)[owners]
    found = scores(weights, features, gates)
    odds = np.exp(np.clip(found["scores"], -60, 60).astype(np.float64))
    right_odds = np.bincount(owners, odds * right) + [example.may_be_none for example in batch]
    wanted = odds * right / np.maximum(right_odds, 1e-30)[owners]
    totals = 1 + np.bincount(owners, odds)
    likelihoods = np.where(right_odds > 0, right_odds, 1) / totals
    counts = likelihoods / (likelihoods + [example.surprise for example in batch]) / len(batch)
    slopes = ((odds / totals[owners] - wanted) * counts[owners]).astype(np.float32)
    unit_slopes = slopes[:, None] * weights["output"] * gates * (found["units"] > 0)
    return {
        "linear": slopes @ features,
        "hidden": features.T @ unit_slopes,
        "biases": unit_slopes.sum(0),
        "output": slopes @ found["units"],
    }


def fit(examples: Sequence[Example], settings: Settings) -> Tensors:
    """By AdamW, with a rate that falls to nothing. The same examples always give the same weights.

    The network starts as the first feature alone, and decays towards that.
    """
    generator, width = np.random.default_rng(0), examples[0].features.shape[1]
    seen = np.ones(width, np.float32)
    seen[list(settings.hidden_features)] = 0
    masks = {"linear": seen, "hidden": seen[:, None]}
    starts = {"linear": np.eye(1, width, dtype=np.float32)[0] * seen}
    weights: Tensors = {
        "linear": starts["linear"].copy(),
        "hidden": generator.normal(0, 0.08, (width, settings.units)).astype(np.float32) * seen[:, None],
        "biases": np.zeros(settings.units, np.float32),
        "output": generator.normal(0, 0.05, settings.units).astype(np.float32),
    }
    means, squares = ({name: np.zeros_like(values) for name, values in weights.items()} for _ in range(2))
    shares = np.array([example.weight for example in examples], float)
    draws = generator.choice(len(examples), (settings.steps, BATCH), p=shares / shares.sum())
    for step, drawn in enumerate(draws, 1):
        rate = settings.rate * (1 - step / settings.steps)
        for name, slope in gradients(weights, [examples[at] for at in drawn], generator, settings.dropout).items():
            means[name] += 0.1 * (slope * masks.get(name, 1) - means[name])
            squares[name] += 0.002 * (slope**2 - squares[name])
            change = means[name] / (1 - 0.9**step) / (np.sqrt(squares[name] / (1 - 0.998**step)) + 1e-3)
            weights[name] -= rate * (change + settings.decay * (weights[name] - starts.get(name, 0)))
    return weights


def stored(weights: Tensors) -> Tensors:
    """With the units in groups, as the binary wants them."""
    hidden = weights["hidden"].reshape(len(weights["linear"]), -1, LANES).transpose(1, 0, 2)
    grouped = {"hidden": np.ascontiguousarray(hidden)} | {
        n: weights[n].reshape(-1, LANES) for n in ("biases", "output")
    }
    return weights | grouped
