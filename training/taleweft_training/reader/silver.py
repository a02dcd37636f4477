"""Unlabelled text for the teacher to label, and the sentence vectors that the student learns."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch

from taleweft_training.device import DEVICE, mixed_precision, on_device
from taleweft_training.json_lines import rows_of
from taleweft_training.reader.atoms import GAP, SAME_ATOM, Pieces, Vocabulary
from taleweft_training.reader.batches import Corpus
from taleweft_training.reader.checkpoint import Reader
from taleweft_training.reader.distillation import SoftTargets
from taleweft_training.reader.encoder import Encoder
from taleweft_training.reader.pretrained import Pretrained
from taleweft_training.reader.reading import fill
from taleweft_training.reader.sheets import UNKNOWN, Sheet

PASSAGE_CHARACTERS = 9000
VECTOR_WINDOW = 256
VECTORS_PER_CALL = 2048

# With the teacher's pieces, and the students'.
Passage = tuple[Sheet, Pieces, Pieces]


def passages(text: str) -> Iterator[str]:
    passage = ""
    for paragraph in text.split("\n\n"):
        if len(passage) + len(paragraph) > PASSAGE_CHARACTERS and passage.strip():
            yield passage
            passage = ""
        passage += paragraph[: 2 * PASSAGE_CHARACTERS] + "\n\n"
    if passage.strip():
        yield passage


def read_passages(paths: Iterable[Path], held_out: Collection[str]) -> Iterator[str]:
    """The passages of every document whose id is not `held_out`."""
    for path in paths:
        for row in rows_of(path):
            if "id" not in row or "text" not in row:
                raise ValueError(f"{path} must be JSON Lines with id and text")
            if row["id"] not in held_out:
                yield from passages(row["text"])


def encoded(teacher: Vocabulary, student: Vocabulary, text: str) -> Passage:
    sheet = Sheet.blank(text)
    return sheet, teacher.encode(text, sheet.spans), student.encode(text, sheet.spans)


def silver_corpus(teacher: Reader, passages: Sequence[Passage], student_width: int) -> tuple[Corpus, SoftTargets]:
    """The passages in the student's pieces with the teacher's labels, and its states: a byte for each value."""
    sheets, teacher_pieces, student_pieces = zip(*passages, strict=True)
    soft_targets = SoftTargets(teacher.network, sum(len(sheet.spans) for sheet in sheets), student_width)
    fill(teacher, sheets, teacher_pieces, soft_targets.keep)
    del teacher.network.encoder  # only its heads run again
    corpus = Corpus(sheets, student_pieces, teacher.labels)
    firsts = corpus.inputs[:, GAP] != SAME_ATOM
    corpus.has_vectors, corpus.atoms = True, np.where(firsts, np.cumsum(firsts, dtype=np.int32) - 1, UNKNOWN)
    return corpus, soft_targets


def sentence_vectors(model: Pretrained, corpus: Corpus) -> torch.Tensor:
    """A pretrained model's own vector for each sentence alone."""
    shape, weights = model.encoder(range(model.layers), min(VECTOR_WINDOW, model.positions), 0.0)
    encoder = Encoder(shape).to(DEVICE).eval()
    encoder.load_state_dict(weights)
    starts, lengths = corpus.sentence_starts[:-1], np.minimum(np.diff(corpus.sentence_starts), shape.window - 2)
    vectors = torch.zeros(len(starts), shape.width, dtype=torch.half, device=DEVICE)
    for part in np.array_split(np.argsort(lengths), len(starts) // VECTORS_PER_CALL + 1):
        windows = [corpus.inputs[starts[sentence] :][: lengths[sentence]] for sentence in part]
        inputs, present = map(on_device, model.vocabulary.framed(windows, lengths[part].max() + 2))
        with torch.no_grad(), mixed_precision():
            summed = (encoder(inputs, present) * present[..., None]).sum(1)
        vectors[on_device(part)] = torch.nn.functional.normalize(summed.float()).half()
    return vectors
