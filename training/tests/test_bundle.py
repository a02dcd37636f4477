"""`bundle refit` around the heads' own recipes, which have their own tests."""

import importlib
import inspect
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from taleweft_training.command import main
from taleweft_training.model_file import read_model, write_model

MODELS = Path(__file__).parents[2] / "models"
BINARY = Path(os.environ.get("TALEWEFT_BINARY", MODELS.parent / "target/debug/taleweft"))
STAGES = {
    "entities.recipe": ["train"],
    "order.recipe": ["states", "train"],
    "relations.recipe": ["mine", "train"],
    "relations.export": ["export"],
    "appraisal.recipe": ["label", "tone", "nuclearity"],
}


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """Each stage checks its arguments, and gives the built-in head for its own."""
    calls = []

    def stand_in(real):
        def stage(**arguments):
            inspect.signature(real).bind(**arguments)
            calls.append(arguments)
            if output := arguments.get("output"):
                shutil.copy(MODELS / f"{output.stem}.model", output)

        return stage

    for name, stages in STAGES.items():
        module = importlib.import_module(f"taleweft_training.{name}")
        for stage in stages:
            monkeypatch.setattr(module, stage, stand_in(getattr(module, stage)))
    monkeypatch.chdir(tmp_path)
    Path("data/gold").mkdir(parents=True)
    Path("corpora").mkdir()
    shutil.make_archive("data/gold/gold", "xztar", "corpora")
    return calls


def refit(encoder):
    main(["bundle", "refit", str(encoder), "data", str(BINARY.parent / "examples"), "work", "mine.reader"])


def output(*arguments):
    given = b'{"first": "It rained.", "second": "So we left.", "text": "Ada slept after she ate."}'
    return subprocess.run([BINARY, *arguments], input=given, capture_output=True, check=True).stdout


def test_the_binary_uses_every_head_of_the_bundle(calls, capsys):
    refit(MODELS / "reader.model")
    assert {Path(call["reader"]) for call in calls if "reader" in call} == {Path("work/models/reader.model").resolve()}
    assert "the reader mine+" in (said := capsys.readouterr().out)
    assert "space all-MiniLM-L6-v2" in said
    read, relate = ("read", "-", "--from", "jsonl"), ("relate", "-", "--from", "jsonl", "--format", "jsonl")
    assert output(*read, "--reader", "mine.reader") == output(*read)
    assert output(*relate, "--reader", "mine.reader") == output(*relate)

    tensors, settings = read_model(MODELS / "relations.model", "relation")
    tensors["senses.bias"] = tensors["senses.bias"] + [99 * (sense == "contrast") for sense in settings["senses"]]
    tensors["senses.bias"] = tensors["senses.bias"].astype("float32")
    write_model(Path("work/models/relations.model"), "relation", tensors, settings)
    calls.clear()
    refit(MODELS / "reader.model")
    assert not calls
    assert b"comparison" in output(*relate, "--reader", "mine.reader")
    assert b"comparison" not in output(*relate)


def test_a_search_has_the_bundles_tone(calls):
    Path("work/models").mkdir(parents=True)
    tensors, settings = read_model(MODELS / "tone.model", "tone")
    write_model(Path("work/models/tone.model"), "tone", tensors | {"bias": tensors["bias"] + 99}, settings)
    refit(MODELS / "reader.model")
    Path("wreck.txt").write_text("The wreck was a terrible disaster for the town.")
    output("add", "wreck.txt")
    assert b"disaster" in output("find", "wreck", "--tone", "positive", "--reader", "mine.reader")
    assert b"disaster" not in output("find", "wreck", "--tone", "positive")


def test_the_heads_of_another_encoder_are_not_reused(calls, capsys):
    refit(MODELS / "reader.model")
    with pytest.raises(SystemExit, match="1"):
        refit(MODELS.parent / "crates/reader/tests/reader/fixtures/version-1.model")
    assert "heads of another encoder" in capsys.readouterr().err
