"""The whole recipe at toy size, and the binary on its result."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file

import toys
from taleweft_training.command import main
from taleweft_training.corpora import read_gold
from taleweft_training.documents import Document, from_json
from taleweft_training.reader.checkpoint import load_reader
from taleweft_training.reader.network import EXCLUDED, Links
from taleweft_training.reader.reading import read
from taleweft_training.reader.sheets import UNLINKED, UNSURE
from taleweft_training.reader.training import link_loss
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
    home, work, texts = folder / "home", folder / "work", folder / "texts.jsonl.xz"
    toys.write_gold(folder / "gold")
    toys.write_gap(folder / "gap")
    toys.write_texts(texts, [*TEXTS, "toy_dev_0"])
    toys.write_pretrained(folder / "large", "roberta", width=96, layers=1, positions=32, heads=16)
    toys.write_pretrained(folder / "small", "bert", width=48, layers=1, positions=64)
    toys.write_pretrained(folder / "deep", "bert", width=48, layers=3, positions=64)
    run("fetch", home, "--teacher", folder / "large", "--quick", folder / "small", "--careful", folder / "deep")
    run("gold", home, folder / "gold", folder / "gap", ROOT / "models/reader.model")
    run("pack", home, folder / "parts", texts, "--megabytes", 1)
    run("unpack", folder / "parts", work)
    run("teacher", work, "--steps", 150)
    run("raw", work, *(work / "texts").iterdir())
    run("student", work, "careful", "--layers", 0, 2, "--window", 48, "--steps", 120)
    shutil.copy(work / "careful.model", folder / "toy.model")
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
    run("export", folder / "work/careful", folder / "again.model")
    assert (folder / "again.model").read_bytes() == (folder / "toy.model").read_bytes()


def test_development_texts_are_not_learned_from(folder, tmp_path):
    work = shutil.copytree(folder / "home", tmp_path / "work")
    toys.write_texts(tmp_path / "texts.xz", ["text-0", "toy_dev_0", "dev-1"])
    run("raw", work, tmp_path / "texts.xz")
    assert len(load_result(work, "raw")) == 1


def test_gap_teaches_only_its_own_links(folder):
    snippet = load_result(folder / "work", "gold").train["gap"][0]
    entities = [word.entity for word in snippet.words if word.entity is not None]
    assert [entity for entity in entities if entity != UNSURE] == [0, 0, 2]
    assert UNSURE in entities

    def loss(scores, clusters):
        return link_loss(Links(torch.tensor([[0, 1]] * 3), torch.tensor(scores)), torch.tensor(clusters)).item()

    scores = [[EXCLUDED] * 2, [0.0, EXCLUDED], [3.0, 9.0]]
    assert loss(scores, [0, UNSURE, 0]) < loss(scores, [0, UNLINKED, 0]) / 10


def test_a_title_keeps_its_stop_whatever_the_model_thinks(folder):
    (found,) = read(load_reader(folder / "toy.model"), [Document("title", "Mrs. Reed sold soup.")])
    assert found.form(found.words[0]) == "Mrs."


def test_packed_weights_come_back_nearly_whole(folder):
    before, after = (load_file(folder / f"{it}/pretrained/teacher/model.safetensors") for it in ("home", "work"))
    assert before.keys() == after.keys()
    errors = [(after[name] - values).norm() / values.norm() for name, values in before.items() if values.any()]
    assert 0 < max(errors) < 0.03


def test_fine_tuning_starts_from_the_exported_weights(folder, tmp_path):
    work = shutil.copytree(folder / "work", tmp_path / "work")
    run("student", work, "quick", "--start", folder / "toy.model", "--steps", 3)
    golds = read_gold(folder / "gold", "gum", "dev")
    assert_learned(golds, read(load_reader(work / "quick.model"), golds))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["teacher", "empty"], "run the stage `gold` first"),
        (["fetch", "other", "--teacher", "large", "--quick", "small", "--careful", "large"], "only an uncased BERT"),
        (["unpack", "gap", "other"], "lacks a part"),
        (["raw", "work", "toy.model"], "must be JSON Lines"),
        (["student", "work", "careful"], "has layers 0 to 2"),
        (["student", "work", "quick", "--start", ROOT / "models/reader.model"], "other labels or pieces"),
        (["evaluate", "texts.jsonl.xz", "gold", "gap"], "is not a reader model"),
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
