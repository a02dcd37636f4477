"""The stages that make the two heads. Each is a ridge regression, so a stage gives the same file every time."""

from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from taleweft_training.appraisal import teacher
from taleweft_training.appraisal.sentences import (
    SURE,
    Floats,
    appraised,
    appraised_documents,
    shared_words,
    top_figures,
)
from taleweft_training.json_lines import rows_of
from taleweft_training.model_file import quantised, write_model
from taleweft_training.prose import is_sentence, paragraphs
from taleweft_training.reader.pretrained import download
from taleweft_training.work import load_result, save_result

LONGEST_SENTENCE = 32
# A vector's bytes are its unit values times this.
VECTOR_SCALE = 400
HELD_OUT = 6  # one sentence in so many
# The tone is the tanh of the teacher's log odds over this, which leaves most plain statements neutral.
TONE_SPREAD = 7
TONE_PENALTY = 0.3
# These were chosen by cross-validation over the training documents.
FOLDS = 8
CUE_PENALTY, VECTOR_PENALTY = 20, 10
SUMMARY_WEIGHT = 0.5
# Sentences are scored one by one, but the opening ones repeat each other least, and so make the better summary.
EARLY_CLAUSE_CUE, EARLY_CLAUSE_BONUS = 5, 1.0
NUCLEARITY_GAIN = 1.5


def label(folder: Path, paths: list[Path], source: str, each: int, seed: int) -> None:
    download(source, folder / "teacher", teacher.FILES)
    random, sentences = Random(seed), []
    for path in paths:
        found = sorted({text for parts in paragraphs(path) for text in parts if is_sentence(text, LONGEST_SENTENCE)})
        sentences += random.sample(found, min(each, len(found)))
    random.shuffle(sentences)
    save_result(folder, "label", (sentences, teacher.log_odds(folder / "teacher", sentences)))


def ridge(inputs: Floats, targets: Floats, penalties: Floats) -> Floats:
    return np.linalg.solve(inputs.T @ inputs + np.diag(penalties), inputs.T @ targets)


def tone(folder: Path, program: Path, output: Path, reader: str) -> None:
    sentences, odds = load_result(folder, "label")
    found = [max(own, key=lambda part: part["end"] - part["start"]) for own in appraised(program, sentences, reader)]
    inputs = np.array([[*sentence["vector"], VECTOR_SCALE] for sentence in found]) / VECTOR_SCALE
    held = len(sentences) // HELD_OUT
    weights = ridge(inputs[held:], odds[held:], np.full(inputs.shape[1], TONE_PENALTY)) / TONE_SPREAD
    write_model(output, "tone", quantised({"vector": weights[:-1] / VECTOR_SCALE, "bias": weights[-1:]}), {})

    sure, is_positive = np.abs(odds[:held]) > SURE, odds[:held] > 0
    embedded = np.array([sentence["tone"] for sentence in found[:held]])
    print(f"The teacher is sure of {sure.sum()} of {held} held-out sentences.")
    for name, tones in (("new head", np.tanh(inputs[:held] @ weights)), ("program's own head", embedded)):
        agrees, is_classed = (tones > 0) == is_positive, np.abs(tones) > 0.5
        print(
            f"The {name} has its sign for {agrees[sure].mean():.3f} of those. It calls {1 - is_classed.mean():.3f} of"
            f" all neutral, and agrees on {agrees[is_classed].sum() / max(1, is_classed.sum()):.3f} of the rest."
        )


def standardised(values: list[float]) -> Floats:
    scores: Floats = (np.array(values) - np.mean(values)) / (np.std(values) + 1e-6)
    return scores


def importance_of(document: Any) -> Floats:
    """Prominence in the discourse tree, with likeness to the summaries."""
    prominence = [1 / sentence["prominence"] for sentence in document["sentences"]]
    likeness = [shared_words(sentence["text"], document["summaries"]) for sentence in document["sentences"]]
    return standardised(prominence) + SUMMARY_WEIGHT * standardised(likeness)


def nuclearity(importance: Path, program: Path, output: Path, reader: str) -> None:
    documents = list(rows_of(importance / "train.jsonl.xz"))
    found, inputs = appraised_documents(program, documents, reader), []
    for sentences in found:
        rows = np.array([[*own["cues"], *np.divide(own["vector"], VECTOR_SCALE)] for own in sentences])
        inputs.append(rows - rows.mean(0))
    cues, targets = len(found[0][0]["cues"]), [importance_of(document) for document in documents]
    penalties = np.where(np.arange(inputs[0].shape[1]) < cues, float(CUE_PENALTY), VECTOR_PENALTY)

    def fitted(without_fold: int | None) -> Floats:
        kept = [number for number in range(len(documents)) if number % FOLDS != without_fold]
        weights = ridge(np.vstack([inputs[own] for own in kept]), np.hstack([targets[own] for own in kept]), penalties)
        weights[EARLY_CLAUSE_CUE] += EARLY_CLAUSE_BONUS
        return NUCLEARITY_GAIN * weights

    folds, weights = [fitted(fold) for fold in range(FOLDS)], fitted(None)
    prominent, shared = top_figures(documents, [rows @ folds[number % FOLDS] for number, rows in enumerate(inputs)])
    print(f"Cross-validated, of the top three: prominence 1 {prominent:.3f}, words shared {shared:.3f}")
    tensors = {"cues": weights[:cues], "vector": weights[cues:] / VECTOR_SCALE, "bias": np.zeros(1)}
    write_model(output, "nucleus", quantised(tensors), {})
