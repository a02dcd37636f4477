"""Sentences as the Rust code sees them, from the example `appraise`, and the figures of the two heads."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from taleweft_training.programs import output_of

Floats = NDArray[np.floating[Any]]
Sentence = dict[str, Any]

SEPARATOR = "\n\n"
TOP = 3
# The teacher's log odds at a probability of 0.95.
SURE = np.log(0.95 / 0.05)


def appraised(program: Path, texts: Sequence[str], reader: str = "quick") -> list[list[Sentence]]:
    output = output_of(program, "".join(json.dumps(text) + "\n" for text in texts), reader)
    return [json.loads(line) for line in output.splitlines()]


def appraised_documents(program: Path, documents: Sequence[Any], reader: str = "quick") -> list[list[Sentence]]:
    """For each annotated sentence, the longest that the reader finds in it. Each is given as a paragraph."""
    texts = [[sentence["text"] for sentence in document["sentences"]] for document in documents]
    chosen = []
    founds = appraised(program, [SEPARATOR.join(parts) for parts in texts], reader)
    for sentences, found in zip(texts, founds, strict=True):
        ends = np.cumsum([len(sentence) + len(SEPARATOR) for sentence in sentences])
        by_length = sorted(found, key=lambda own: own["end"] - own["start"])
        longest = {int(np.searchsorted(ends, own["start"], "right")): own for own in by_length}
        chosen.append([longest[number] for number in range(len(sentences))])
    return chosen


def shared_words(text: str, summaries: Sequence[str]) -> float:
    """The F1 of its words against a summary's (ROUGE-1), as the mean over the summaries."""
    own, *others = (Counter(re.findall(r"\w+", each.lower())) for each in (text, *summaries))
    return float(np.mean([2 * (own & other).total() / (own.total() + other.total()) for other in others]))


def top_figures(documents: Sequence[Any], scores: Sequence[Floats]) -> tuple[float, float]:
    """Of each document's best three sentences: the share of prominence 1, and the words shared with its summaries."""
    prominent, shared = [], []
    for document, own in zip(documents, scores, strict=True):
        best = [document["sentences"][number] for number in np.argsort(-own, kind="stable")[:TOP]]
        prominent += [sentence["prominence"] == 1 for sentence in best]
        shared.append(shared_words(" ".join(sentence["text"] for sentence in best), document["summaries"]))
    return float(np.mean(prominent)), float(np.mean(shared))
