"""The whole recipe at toy size, and the binary on its result."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
import torch

import toys
from taleweft_training.command import main
from taleweft_training.corpora import read_gold
from taleweft_training.documents import Document, from_json
from taleweft_training.reader.checkpoint import load_reader
from taleweft_training.reader.reading import read
from taleweft_training.scores import score
from taleweft_training.work import load_result

ROOT = Path(__file__).parents[2]
BINARY = os.environ.get("TALEWEFT_BINARY", ROOT / "target/debug/taleweft")
TEXTS = [f"text-{number}" for number in range(40)]


def run(*words):
    main(["reader", *map(str, words)])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    torch.set_num_threads(1)
    folder = tmp_path_factory.mktemp("recipe")
    work = folder / "work"
    toys.write_gold(folder / "gold")
    toys.write_texts(folder / "texts.jsonl.xz", [*TEXTS, "toy_dev_0"])
    toys.write_pretrained(folder / "large", "roberta", width=96, layers=1, positions=32)
    toys.write_pretrained(folder / "small", "bert", width=48, layers=3, positions=64)
    run("fetch", work, "--teacher", folder / "large", "--student", folder / "small")
    run("gold", work, folder / "gold")
    run("heads", work, "--steps", 30)
    run("teacher", work, "--steps", 120)
    run("raw", work, folder / "texts.jsonl.xz")
    run("silver", work)
    run("student", work, "--layers", 0, 2, "--window", 48, "--steps", 100)
    run("export", work / "student", folder / "toy.model")
    return folder


def assert_learned(golds, founds):
    figures = score("gum", list(zip(golds, founds, strict=True)))
    assert min(figures[name] for name in ("words", "sentences", "upos", "las", "coreference")) >= 90, figures


def test_the_exported_student_has_learned_the_toy_language(folder):
    reader, golds = load_reader(folder / "toy.model"), read_gold(folder / "gold", "gum", "dev")
    assert (reader.network.shape.width, reader.network.shape.layers, reader.network.shape.window) == (48, 2, 48)
    assert_learned(golds, read(reader, golds))


def test_the_binary_reads_with_the_exported_student(folder):
    golds = read_gold(folder / "gold", "gum", "dev")
    lines = "".join(json.dumps({"id": gold.id, "text": gold.text}) + "\n" for gold in golds)
    command = [BINARY, "read", "-", "--from", "jsonl", "--reader", folder / "toy.model"]
    output = subprocess.run(command, input=lines.encode(), stdout=subprocess.PIPE, check=True).stdout
    founds = [from_json(json.loads(line)) for line in output.splitlines()]
    assert_learned(golds, founds)
    # The embedded reader would call bread and soup food.
    assert {w.supersense for found in founds for w in found.words if w.upos == "NOUN"} == {"noun.artifact"}


def test_the_export_is_reproducible(folder):
    run("export", folder / "work/student", folder / "again.model")
    assert (folder / "again.model").read_bytes() == (folder / "toy.model").read_bytes()


def test_development_texts_are_not_learned_from(folder):
    assert len(load_result(folder / "work", "raw")) == len(TEXTS)


def test_fine_tuning_starts_from_the_exported_weights(folder, tmp_path):
    work = shutil.copytree(folder / "work", tmp_path / "work", ignore=shutil.ignore_patterns("teacher"))
    run("student", work, "--start", folder / "toy.model", "--steps", 3)
    golds = read_gold(folder / "gold", "gum", "dev")
    assert_learned(golds, read(load_reader(work / "student"), golds))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["teacher", "empty"], "run the stage `heads` first"),
        (["fetch", "other", "--teacher", "large", "--student", "large"], "only an uncased BERT"),
        (["raw", "work", "toy.model"], "must be JSON Lines"),
        (["student", "work", "--layers", 7], "has layers 0 to 2"),
        (["student", "work", "--start", ROOT / "models/reader.model"], "other labels or pieces"),
        (["evaluate", "texts.jsonl.xz", "gold"], "is not a reader model"),
    ],
)
def test_a_wrong_call_names_its_cause(folder, monkeypatch, capsys, words, message):
    monkeypatch.chdir(folder)
    with pytest.raises(SystemExit, match="1"):
        run(*words)
    assert message in capsys.readouterr().err


def test_the_projects_reader_loads_back_and_reads_across_windows():
    text = "Marta didn’t lock the shed. She lost its key. " * 20
    (found,) = read(load_reader(ROOT / "models/reader.model"), [Document("shed", text)])
    assert len(found.sentences()) == 40
    assert [word.lemma for word in found.words[-12:-6]] == ["Marta", "do", "not", "lock", "the", "shed"]
    assert found.words[0].entity == found.words[7].entity is not None
