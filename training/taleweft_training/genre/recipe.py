"""The stages that make the genre classifier: a logistic regression on the features that the product gives."""

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax

from taleweft_training.genre.examples import for_training
from taleweft_training.genre.sources import Example, held_out
from taleweft_training.programs import output_of
from taleweft_training.work import load_result, save_result

Features = dict[str, float]
Floats = NDArray[np.float64]

# In the order of the product's `Genre`.
GENRES = ("news", "fiction", "poem", "letter", "transcript", "reference", "other")
# As in the product.
SURE, LEAST_WORDS = 0.4, 8
HELD_OUT = 200  # from each source
# A feature must stand in so many texts and sources. Rarer words tell a topic rather than a genre.
LEAST_TEXTS, LEAST_SOURCES = {"word": 100, "pair": 150, "opening": 40, "closing": 40}, {"word": 10, "pair": 8}
PENALTY = 1e-4


def gather(folder: Path, data: Path, gold: Path, share: Path, mail: Path) -> None:
    others = sorted(held_out(data, gold, share, mail, HELD_OUT), key=lambda example: example[:2])
    save_result(folder, "gather", {"train": for_training(data, gold, share), "dev": others[::2], "test": others[1::2]})


def features_of(program: Path, examples: list[Example]) -> list[Features]:
    lines = output_of(program, "".join(text.replace("\0", "") + "\0" for *_, text in examples)).decode().split("\n")
    return [dict(zip(row[::2], map(float, row[1::2]), strict=True)) for row in map(str.split, lines[:-1])]


def matrix_of(rows: list[Features], names: list[str]) -> csr_array:
    columns = {name: column for column, name in enumerate(names)}
    cells = [
        (value, at, columns[name]) for at, row in enumerate(rows) for name, value in row.items() if name in columns
    ]
    values, *places = zip(*cells, strict=True)
    return csr_array((values, places), shape=(len(rows), len(names)))


def regression(inputs: csr_array, labels: NDArray[np.int64]) -> Floats:
    """The weights. Every genre counts the same, and "other" less, since it also takes all that is unsure."""
    shares = np.where(labels == GENRES.index("other"), 0.4, 1) / np.bincount(labels)[labels] / len(set(labels))
    targets = np.eye(len(GENRES))[labels]

    def loss(flat: Floats) -> tuple[float, Floats]:
        logs = log_softmax(inputs @ flat.reshape(-1, len(GENRES)), axis=1)
        slope = inputs.T @ ((np.exp(logs) - targets) * shares[:, None])
        return -shares @ (logs * targets).sum(1) + PENALTY / 2 * flat @ flat, slope.ravel() + PENALTY * flat

    start = np.zeros(inputs.shape[1] * len(GENRES))
    found: Floats = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
    return found.reshape(-1, len(GENRES))


def fit(folder: Path, program: Path, model: Path) -> None:
    examples = load_result(folder, "gather")["train"]
    rows, sources = features_of(program, examples), defaultdict(set)
    for (source, *_), row in zip(examples, rows, strict=True):
        for name in row:
            sources[name].add(source)
    names = sorted(
        name
        for name, count in Counter(name for row in rows for name in row).items()
        if count >= LEAST_TEXTS.get(kind := name.split(":")[0], 10) and len(sources[name]) >= LEAST_SOURCES.get(kind, 3)
    )
    weights = regression(matrix_of(rows, names), np.array([GENRES.index(genre) for _, genre, _ in examples]))
    lines = [[name, *(f"{weight:.2f}" for weight in own)] for name, own in zip(names, weights, strict=True)]
    model.write_text("".join("\t".join(line) + "\n" for line in [["feature", *GENRES], *lines]), "utf-8")
    print(f"Fitted {len(names)} features to {len(examples)} texts.")


def choices(program: Path, model: Path, examples: list[Example]) -> list[str]:
    names, *weights = zip(*(line.split("\t") for line in model.read_text("utf-8").splitlines()[1:]), strict=True)
    scores = matrix_of(features_of(program, examples), list(names)) @ np.array(weights, dtype=float).T
    return [
        GENRES[own.argmax()] if own.max() > np.log(SURE) and len(text.split()) >= LEAST_WORDS else "other"
        for own, (*_, text) in zip(log_softmax(scores, axis=1), examples, strict=True)
    ]


def score(folder: Path, program: Path, model: Path, half: str) -> None:
    examples = load_result(folder, "gather")[half]
    found: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for (source, genre, _), choice in zip(examples, choices(program, model, examples), strict=True):
        found[genre, source][choice] += 1
    for (genre, source), counts in sorted(found.items()):
        print(f"{genre:11} {source:13} {counts[genre]:3} of {counts.total():3}   {dict(counts.most_common())}")
    right = sum(counts[genre] for (genre, _), counts in found.items())
    false = sum(n for (genre, _), counts in found.items() for own, n in counts.items() if own not in (genre, "other"))
    print(f"Of {len(examples)} texts, {right / len(examples):.3f} are right and {false / len(examples):.3f} misnamed.")
