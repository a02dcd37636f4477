"""Logistic regression that keeps only the features which the data speak for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

Floats = NDArray[np.float64]

PENALTY = 0.1
# A feature needs so many examples, and a weight so many standard errors from zero.
LEAST_EXAMPLES = 5
LEAST_Z = 1.0
FOLDS = 5
MOST_STEPS = 30


@dataclass(frozen=True)
class Example:
    topic: str
    features: dict[str, float]
    answer: float
    importance: float = 1.0


@dataclass(frozen=True)
class Fit:
    weights: dict[str, float]
    # Each weight over its standard error.
    z: dict[str, float]
    # Of the log loss of always answering the mean, on topics that the weights were fitted without.
    explained: float


def newton(features: Floats, answers: Floats, importance: Floats) -> tuple[Floats, Floats]:
    """The weights and their standard errors. A rare feature is held back as much as a yes or no of one in ten."""
    weights, ridge = np.zeros(features.shape[1]), PENALTY + 10 * np.maximum(0.1 - (features != 0).mean(0), 0)
    for _ in range(MOST_STEPS):
        chances = expit(features @ weights)
        curvature = (features.T * (importance * chances * (1 - chances))) @ features + np.diag(ridge)
        step = np.linalg.solve(curvature, features.T @ (importance * (answers - chances)) - ridge * weights)
        weights += step
        if np.abs(step).max() < 1e-3:
            break
    return weights, np.sqrt(np.diag(np.linalg.inv(curvature)))


def log_loss(odds: Floats, answers: Floats, importance: Floats) -> float:
    return float(importance @ (np.logaddexp(0, odds) - answers * odds))


def fitted(examples: Sequence[Example], least_examples: int = LEAST_EXAMPLES) -> Fit:
    counts = Counter(name for example in examples for name in example.features)
    names = ["bias", *sorted(name for name, count in counts.items() if count >= least_examples)]
    columns, features = {name: at for at, name in enumerate(names)}, np.zeros((len(examples), len(names)))
    for row, example in zip(features, examples, strict=True):
        row[0] = 1
        for name in example.features.keys() & columns.keys():
            row[columns[name]] = example.features[name]
    answers, importance = np.array([(it.answer, it.importance) for it in examples], dtype=float).T

    while True:
        weights, errors = newton(features, answers, importance)
        weak = [at for at in np.argsort(np.abs(weights / errors)) if at and abs(weights[at]) < LEAST_Z * errors[at]]
        if not weak:
            break
        # Of two that are alike, one may stand once the other has gone, so only the weakest go at a time.
        kept = sorted(set(range(len(names))) - set(weak[: 1 + len(weak) // 3]))
        names, features = [names[at] for at in kept], features[:, kept]

    folds, odds = np.unique([it.topic for it in examples], return_inverse=True)[1] % FOLDS, np.zeros(len(examples))
    for fold in range(FOLDS):
        rest = folds != fold
        odds[~rest] = features[~rest] @ newton(features[rest], answers[rest], importance[rest])[0]
    plain = features[:, :1] @ newton(features[:, :1], answers, importance)[0]
    return Fit(
        dict(zip(names, weights.round(3).tolist(), strict=True)),
        dict(zip(names, (weights / errors).round(1).tolist(), strict=True)),
        round(1 - log_loss(odds, answers, importance) / log_loss(plain, answers, importance), 3),
    )
