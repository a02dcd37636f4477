"""Fit the four small scorers that weigh the evidence for an answer. This needs no PyTorch.

The features come from the Rust example `evidence`, so they are written once. Each stage sees only what the one before
let through, so build the example again and fit again until the figures settle.
"""

import json
import re
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, logsumexp

from taleweft_training.json_lines import rows_of

Floats = NDArray[np.float64]
# One question's candidates: their features, and which are right.
Group = tuple[Floats, NDArray[np.bool_]]
Loss = Callable[[Floats, NDArray[np.bool_]], tuple[float, Floats]]

# The first stage's features are much alike, so it needs the most restraint.
PENALTIES = {"retrieval": 8.0, "reranking": 2.0, "marking": 2.0, "deciding": 2.0}
FOLDS = 5


def is_right(candidate: Any, label: Any) -> bool:
    """A sentence must be one that answers. A mark must have an accepted answer, in a document that answers."""
    document, start, end = candidate["span"]
    if candidate["answer"] is None:
        return any(own == document and first < end and start < last for own, first, last in label["spans"])
    patterns = (rf"(?<!\w){re.escape(answer)}(?!\w)" for answer in label["answers"])
    has_answer = any(re.search(pattern, candidate["answer"], re.IGNORECASE) for pattern in patterns)
    return has_answer and any(span[0] == document for span in label["spans"])


def choice_loss(scores: Floats, right: NDArray[np.bool_]) -> tuple[float, Floats]:
    """Of choosing any right candidate, with its gradient."""
    if not right.any():
        return 0.0, np.zeros_like(scores)
    total, wanted = logsumexp(scores), logsumexp(scores[right])
    return float(total - wanted), np.exp(scores - total) - np.exp(np.where(right, scores - wanted, -np.inf))


def chance_loss(scores: Floats, right: NDArray[np.bool_]) -> tuple[float, Floats]:
    """Of each candidate's own chance."""
    return float(np.logaddexp(0, np.where(right, -scores, scores)).sum()), expit(scores) - right


def fitted(groups: Sequence[Group], loss: Loss, penalty: float) -> Floats:
    spreads = np.concatenate([features for features, _ in groups]).std(0)

    def objective(weights: Floats) -> tuple[float, Floats]:
        total, gradient = penalty * float(((weights * spreads) ** 2).sum()), 2 * penalty * weights * spreads**2
        for features, right in groups:
            value, slopes = loss(features @ weights, right)
            total, gradient = total + value, gradient + slopes @ features
        return total, gradient

    weights: Floats = minimize(objective, np.zeros(len(spreads)), jac=True, method="L-BFGS-B").x
    return weights


def held_out(groups: Sequence[Group], loss: Loss, penalty: float) -> list[Floats]:
    """Each question's scores, by weights that were fitted without it."""
    folds = [fitted([it for at, it in enumerate(groups) if at % FOLDS != fold], loss, penalty) for fold in range(FOLDS)]
    return [features @ folds[at % FOLDS] for at, (features, _) in enumerate(groups)]


def group_of(candidates: Sequence[Any], label: Any) -> Group:
    features = np.array([list(candidate["features"].values()) for candidate in candidates])
    return features, np.array([is_right(candidate, label) for candidate in candidates])


def weights_for(labels: Sequence[Any], evidence: Sequence[Any]) -> dict[str, dict[str, float]]:
    answerable, weights = sum(bool(label["answers"]) for label in labels), {}

    def candidates_at(stage: str) -> list[tuple[Any, list[Any]]]:
        own = ([candidate for candidate in candidates if candidate["stage"] == stage] for candidates in evidence)
        return [(label, candidates) for label, candidates in zip(labels, own, strict=True) if candidates]

    def fit(stage: str, asked: list[tuple[Any, list[Any]]], loss: Loss) -> list[tuple[Floats, NDArray[np.bool_]]]:
        groups = [group_of(candidates, label) for label, candidates in asked]
        names, penalty = asked[0][1][0]["features"], PENALTIES[stage]
        weights[stage] = dict(zip(names, fitted(groups, loss, penalty).round(3).tolist(), strict=True))
        return list(zip(held_out(groups, loss, penalty), (right for _, right in groups), strict=True))

    for stage in ("retrieval", "reranking", "marking"):
        ranked = [right[np.argsort(-scores)] for scores, right in fit(stage, candidates_at(stage), choice_loss)]
        shares = {top: round(sum(bool(it[:top].any()) for it in ranked) / answerable, 2) for top in (1, 3, 10, 32)}
        print(f"{stage}, cross-validated: a right one is among the first {shares}")

    # Only the best mark is ever shown, so the last stage learns from that one.
    firsts = []
    for (label, marks), (_, decided) in zip(candidates_at("marking"), candidates_at("deciding"), strict=True):
        best = max(
            marks, key=lambda it: sum(weights["marking"][name] * value for name, value in it["features"].items())
        )
        firsts.append((label, [next(candidate for candidate in decided if candidate["span"] == best["span"])]))
    odds, right = map(np.concatenate, zip(*fit("deciding", firsts, chance_loss), strict=True))
    for least in (0.5, 0.6, 0.7, 0.8):
        shown = right[expit(odds) >= least]
        print(f"deciding, cross-validated: from a chance of {least}, {shown.sum()} of {len(shown)} marks are right")
    return weights


def weigh(questions: Path, library: Path, example: Path, output: Path) -> None:
    labels = list(rows_of(questions))
    asked = "".join(f"{label['question']}\n" for label in labels).encode()
    printed = subprocess.run([example, library], input=asked, stdout=subprocess.PIPE, check=True).stdout
    weights = weights_for(labels, [json.loads(line) for line in printed.splitlines()])
    output.write_text(json.dumps(weights, indent=2) + "\n")
