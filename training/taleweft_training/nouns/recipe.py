"""Fit the logistic regression that tells whether a noun names an event. This needs no PyTorch.

The features come from the Rust example `nouns`, so they are written once. `labels.tsv` is model-labelled. A noun is an
event there if it refers to something that takes place on an occasion, really or not. Things, texts, states, fields of
activity and set phrases ("in addition", "take place") are none.
"""

import csv
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, logit

from taleweft_training.json_lines import rows_of
from taleweft_training.programs import output_of

CORPORA = ("wikinews_dated", "biographies", "wikipedia", "film_plots", "fairytales", "novels")
PENALTY = 0.4
FOLDS = 5
# Counts suffer more from a thing among the events than from a miss. The bias is lowered to match.
LEAST_CHANCE = 0.85
SMALLEST_WEIGHT = 0.02


class Noun(NamedTuple):
    features: list[str]
    is_event: bool
    split: str


def labelled_nouns(texts: Path, binary: Path, example: Path) -> Iterator[Noun]:
    """Those of the labelled nouns that the product takes for candidates."""
    labels: dict[str, list[dict[str, str]]] = {}
    with Path(__file__).with_name("labels.tsv").open(encoding="utf-8") as file:
        for label in csv.DictReader(file, delimiter="\t"):
            labels.setdefault(label["document"], []).append(label)
    inputs = {}
    for row in (row for name in CORPORA for row in rows_of(texts / f"{name}.jsonl.xz") if row["id"] in labels):
        last = max(int(label["start"]) for label in labels[row["id"]])
        inputs[row["id"]] = row["text"][:last] + row["text"][last:].partition("\n\n")[0]
    given = "".join(json.dumps({"id": name, "text": text}) + "\n" for name, text in inputs.items())
    documents = output_of(binary, given, "read", "-", "--from", "jsonl", "--threads", "1").decode()
    for name, line in zip(inputs, output_of(example, documents).splitlines(), strict=True):
        features = json.loads(line)
        found = (label for label in labels[name] if label["start"] in features)
        yield from (Noun(features[label["start"]], label["is_event"] == "1", label["split"]) for label in found)


def fitted(nouns: Sequence[Noun]) -> dict[str, float]:
    """Weights whose sum is positive for an event."""
    counts = Counter(feature for noun in nouns for feature in noun.features)
    names = sorted(name for name, count in counts.items() if count > 1 or name.startswith("lemma="))
    columns = {name: column for column, name in enumerate(names)}
    table, wanted = np.zeros((len(nouns), len(names))), np.array([noun.is_event for noun in nouns])
    for row, noun in enumerate(nouns):
        table[row, [columns[feature] for feature in noun.features if feature in columns]] = 1
    # A lemma's own weight overrules what its kind suggests, so it is held back least.
    penalties = np.array([PENALTY / 4 if name.startswith("lemma=") else PENALTY * 2 for name in names])

    def objective(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = table @ weights
        loss = np.logaddexp(0, np.where(wanted, -odds, odds)).sum() + (penalties * weights**2).sum()
        return float(loss), (expit(odds) - wanted) @ table + 2 * penalties * weights

    weights = minimize(objective, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    weights[columns["bias"]] -= logit(LEAST_CHANCE)
    return {name: it for name, it in zip(names, weights.round(2).tolist(), strict=True) if abs(it) >= SMALLEST_WEIGHT}


def is_taken(noun: Noun, weights: dict[str, float]) -> bool:
    return sum(weights.get(feature, 0.0) for feature in noun.features) >= 0


def report(name: str, nouns: Sequence[Noun], taken: Sequence[bool]) -> None:
    right = sum(noun.is_event and it for noun, it in zip(nouns, taken, strict=True))
    events = sum(noun.is_event for noun in nouns)
    print(f"{name}: {events} of {len(nouns)} nouns are events; {sum(taken)} are taken, of which {right} are events")


def weigh(texts: Path, binary: Path, example: Path, output: Path) -> None:
    nouns = list(labelled_nouns(texts, binary, example))
    train, check = ([noun for noun in nouns if noun.split == split] for split in ("train", "check"))
    folds = [fitted([noun for at, noun in enumerate(train) if at % FOLDS != fold]) for fold in range(FOLDS)]
    report("cross-validated", train, [is_taken(noun, folds[at % FOLDS]) for at, noun in enumerate(train)])
    weights = fitted(train)
    report("other documents", check, [is_taken(noun, weights) for noun in check])
    output.write_text(json.dumps(weights, indent=0) + "\n")
