"""The stages that make a reader, in their order. Each leaves its result in the work folder."""

import os
import time
from collections.abc import Sequence
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from random import Random

import torch

from taleweft_training.device import DEVICE, ON_GPU
from taleweft_training.reader.atoms import Vocabulary
from taleweft_training.reader.batches import Batches
from taleweft_training.reader.checkpoint import Reader, load_reader, save_reader
from taleweft_training.reader.export import ATTENTION_HEADS, EPSILON, export
from taleweft_training.reader.gold import Gold, gold_mix, partly_linked, read_split, report, with_tree
from taleweft_training.reader.labels import Labels, list_labels
from taleweft_training.reader.network import Network
from taleweft_training.reader.pretrained import Pretrained, download
from taleweft_training.reader.silver import encoded, read_passages, sentence_vectors, silver_corpus
from taleweft_training.reader.students import STUDENTS, VECTORS
from taleweft_training.reader.training import Schedule, compiled, train
from taleweft_training.work import load_result, made_by, save_result

TEACHER_DROPOUT = 0.1
TEACHER_BATCH_PIECES = 20 * 512 if ON_GPU else 512
STUDENT_BATCH_PIECES_ON_CPU = 1024
TEACHER_SHARES = {"ewt": 0.26, "gum": 0.25, "litbank": 0.14, "semcor": 0.07, "gap": 0.28}
# GAP reaches a student only through the teacher, since the entity scorers need it as text that is new to the student.
STUDENT_SHARES = {"ewt": 0.035, "gum": 0.02, "litbank": 0.006, "semcor": 0.004}
# The peak learning rates of the encoder and of the heads.
TEACHER_RATES, STUDENT_RATES = (4e-5, 8e-4), (4e-4, 1.2e-3)
# However long the labelling takes, so much of a student's time is left for training.
LEAST_TRAINING = 0.25


def pretrained(folder: Path, role: str) -> Pretrained:
    return Pretrained(made_by("fetch", folder / "pretrained" / role))


def new_reader(model: Pretrained, labels: Labels, layers: Sequence[int], window: int, dropout: float) -> Reader:
    shape, weights = model.encoder(layers, window, dropout)
    network = Network(shape, labels)
    network.encoder.load_state_dict(weights)
    return Reader(network.to(DEVICE), model.vocabulary, labels)


def fetch(folder: Path, teacher: str, **students: str) -> None:
    for name, source in students.items():
        download(source, folder / "pretrained" / name)
    shared, probe = pretrained(folder, VECTORS), "Café Zebras"
    for name, source in students.items():
        model = pretrained(folder, name)
        is_uncased = Vocabulary.from_pieces(model.vocabulary.pieces).rows(probe, 1) == model.vocabulary.rows(probe, 1)
        if (model.family, model.epsilon, model.heads) != ("bert", EPSILON, ATTENTION_HEADS) or not is_uncased:
            raise ValueError(f"{source} cannot be a student: only an uncased BERT with {ATTENTION_HEADS} heads can")
        if (model.vocabulary.pieces, model.width) != (shared.vocabulary.pieces, shared.width):
            raise ValueError(f"{source} must have the pieces and the width of {students[VECTORS]}")
    download(teacher, folder / "pretrained/teacher")
    pretrained(folder, "teacher")


def gold(folder: Path, corpora: Path, gap: Path, reader: Path) -> None:
    """A mention is its head word, so the corpora that have no trees get those of an earlier reader."""
    split, parser = read_split(corpora, gap, "train"), load_reader(reader)
    labels = list_labels(document for documents in split.values() for document in documents)
    split["litbank"] = [with_tree(parser, novel) for novel in split["litbank"]]
    split["gap"] = partly_linked(parser, split["gap"])
    save_result(folder, "gold", Gold(split, read_split(corpora, gap, "dev"), labels))


def teacher(folder: Path, seconds: int, steps: int | None, seed: int) -> None:
    torch.manual_seed(seed)
    annotated: Gold = load_result(folder, "gold")
    model = pretrained(folder, "teacher")
    reader = new_reader(model, annotated.labels, range(model.layers), model.positions, TEACHER_DROPOUT)
    mix, size = gold_mix(reader, annotated.train, TEACHER_SHARES), max(TEACHER_BATCH_PIECES // model.positions, 1)
    # The teacher's pieces are cased, so a varied case would contradict them.
    batches = Batches(mix, reader.vocabulary, model.positions, size, vary_case=False)
    train(reader.network, batches, Schedule(seconds, steps, *TEACHER_RATES))
    save_reader(reader, folder / "teacher")
    report(reader, annotated.dev)


def raw(folder: Path, paths: list[Path], passages: int | None) -> None:
    """A text that shares its id with a development document, as LitBank's whole novels do, is left out."""
    held_out = {document.id for documents in load_result(folder, "gold").dev.values() for document in documents}
    texts = sorted(set(read_passages(paths, held_out)))
    if not texts:
        raise ValueError("the files hold no text to learn from")
    texts = Random(0).sample(texts, min(passages or len(texts), len(texts)))
    encode = partial(encoded, pretrained(folder, "teacher").vocabulary, pretrained(folder, VECTORS).vocabulary)
    # The other cores are for the teacher's batches.
    with Pool(max((os.cpu_count() or 1) // 2, 1)) as pool:
        cut = [passage for passage in pool.map(encode, texts) if len(passage[0].spans)]
    save_result(folder, "raw", cut)
    print(f"{len(cut)} passages, {sum(len(sheet.spans) for sheet, *_ in cut)} atoms")


def student(
    folder: Path,
    name: str,
    layers: list[int] | None,
    window: int | None,
    start: Path | None,
    seconds: int,
    steps: int | None,
    seed: int,
) -> None:
    """Labels and trains in one process, since the teacher's states are too many to store."""
    end, plan, model = time.monotonic() + seconds, STUDENTS[name], pretrained(folder, name)
    torch.manual_seed(seed)
    annotated: Gold = load_result(folder, "gold")
    if start:
        reader = load_reader(start, dropout=plan.dropout)
        if (reader.labels, reader.vocabulary.pieces) != (annotated.labels, model.vocabulary.pieces):
            raise ValueError(f"{start} has other labels or pieces than {folder}: use the corpora and student it had")
    else:
        reader = new_reader(model, annotated.labels, layers or plan.layers, window or plan.window, plan.dropout)

    large, shape = pretrained(folder, "teacher"), reader.network.shape
    labeller = load_reader(made_by("teacher", folder / "teacher"), large.epsilon, heads=large.heads)
    silver, soft_targets = silver_corpus(labeller, load_result(folder, "raw"), shape.width)
    vectors = sentence_vectors(pretrained(folder, VECTORS), silver)
    torch.cuda.empty_cache()

    mix = [(silver, 1 - sum(STUDENT_SHARES.values())), *gold_mix(reader, annotated.train, STUDENT_SHARES)]
    size = max((plan.batch_pieces if ON_GPU else STUDENT_BATCH_PIECES_ON_CPU) // shape.window, 1)
    batches = Batches(mix, reader.vocabulary, shape.window, size, vary_case=True)
    with compiled(reader.network, size):
        left = max(end - time.monotonic(), LEAST_TRAINING * seconds)
        train(reader.network, batches, Schedule(left, steps, *STUDENT_RATES), vectors, soft_targets)
    save_reader(reader, folder / name)
    export(folder / name, folder / f"{name}.model")
    report(reader, annotated.dev)


def evaluate(model: Path, corpora: Path, gap: Path) -> None:
    report(load_reader(model), read_split(corpora, gap, "dev"))
