"""Unlabelled text for the teacher to label, and the sentence vectors that the student learns."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

import numpy as np
import torch

from taleweft_training.device import DEVICE, mixed_precision, on_device
from taleweft_training.json_lines import rows_of
from taleweft_training.reader.atoms import Pieces, Vocabulary
from taleweft_training.reader.batches import Corpus
from taleweft_training.reader.encoder import Encoder
from taleweft_training.reader.pretrained import Pretrained
from taleweft_training.reader.sheets import Sheet

PASSAGE_CHARACTERS = 9000
GIST_WINDOW = 256
GISTS_PER_CALL = 2048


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


def encoded(teacher: Vocabulary, student: Vocabulary, text: str) -> tuple[Sheet, Pieces, Pieces]:
    sheet = Sheet.blank(text)
    return sheet, teacher.encode(text, sheet.spans), student.encode(text, sheet.spans)


def sentence_gists(student: Pretrained, corpus: Corpus) -> torch.Tensor:
    """The whole pretrained student's own vector for each sentence alone."""
    shape, weights = student.encoder(range(student.layers), min(GIST_WINDOW, student.positions), 0.0)
    encoder = Encoder(shape).to(DEVICE).eval()
    encoder.load_state_dict(weights)
    starts, lengths = corpus.sentence_starts[:-1], np.minimum(np.diff(corpus.sentence_starts), shape.window - 2)
    gists = torch.zeros(len(starts), shape.width, dtype=torch.half, device=DEVICE)
    for part in np.array_split(np.argsort(lengths), len(starts) // GISTS_PER_CALL + 1):
        windows = [corpus.inputs[starts[sentence] :][: lengths[sentence]] for sentence in part]
        inputs, present = map(on_device, student.vocabulary.framed(windows, lengths[part].max() + 2))
        with torch.no_grad(), mixed_precision():
            summed = (encoder(inputs, present) * present[..., None]).sum(1)
        gists[on_device(part)] = torch.nn.functional.normalize(summed.float()).half()
    return gists.cpu()
