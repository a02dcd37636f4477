"""Examples as the network reads them: `[CLS] question [SEP] title. sentence [SEP]`, which the binary must match."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from torch import Tensor

from taleweft_training.answers.examples import Example
from taleweft_training.device import on_device
from taleweft_training.reader.atoms import CASE, CASELESS, CASES, PIECE, Integers, Vocabulary, atom_spans

# A piece's mark is its case, whether both sides have it, and whether it is in the sentence.
IN_BOTH, IN_SENTENCE = CASES, 2 * CASES
MARKS = 4 * CASES


@dataclass
class Window:
    rows: Integers  # [(piece, side, mark), pieces]
    answer: tuple[int, int]  # its first and last piece, or with no answer the opening one


@dataclass
class Batch:
    pieces: Tensor
    sides: Tensor
    marks: Tensor
    present: Tensor
    answers: Tensor


def window_of(example: Example, vocabulary: Vocabulary) -> Window:
    def encoded(text: str) -> Integers:
        return vocabulary.encode(text, atom_spans(text)).inputs[:, [PIECE, CASE]]

    atoms = atom_spans(example.sentence)
    sentence = vocabulary.encode(example.sentence, atoms)
    opening, closing = [[vocabulary.opening, CASELESS]], [[vocabulary.closing, CASELESS]]
    question, title = encoded(example.question), encoded(example.title and f"{example.title}.")
    pieces, marks = np.concatenate([opening, question, closing, title, sentence.inputs[:, [PIECE, CASE]], closing]).T
    sides = np.arange(len(pieces)) >= len(question) + 2
    start = len(question) + 2 + len(title)
    marks[1 : len(question) + 1] += IN_BOTH * np.isin(question[:, 0], pieces[sides])
    marks[len(question) + 2 : -1] += IN_BOTH * np.isin(pieces[sides][:-1], question[:, 0])
    marks[start:-1] += IN_SENTENCE
    answer = (0, 0)
    if example.answer:
        inside = np.flatnonzero((atoms[:, 1] > example.answer[0]) & (atoms[:, 0] < example.answer[1]))
        firsts = start + np.append(sentence.firsts, len(sentence.inputs))
        answer = (int(firsts[inside[0]]), int(firsts[inside[-1] + 1]) - 1) if len(inside) else answer
    return Window(np.stack([pieces, sides, marks]), answer)


def batch_of(windows: Sequence[Window]) -> Batch:
    lengths = np.array([window.rows.shape[1] for window in windows])
    rows = np.zeros((3, len(windows), lengths.max()), np.int64)
    for number, window in enumerate(windows):
        rows[:, number, : lengths[number]] = window.rows
    pieces, sides, marks = on_device(rows)
    present = on_device(np.arange(lengths.max()) < lengths[:, None])
    return Batch(pieces, sides, marks, present, on_device(np.array([window.answer for window in windows])))
