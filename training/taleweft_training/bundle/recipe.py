"""Runs the recipe of every head for one encoder, and packs the results."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from taleweft_training.model_file import read_model, write_model
from taleweft_training.programs import output_of

KIND = "bundle"
PROSE = ("wikinews", "biographies", "wikipedia", "film_plots", "fairytales")
# Stands in a recipe for the file that it writes.
OUTPUT = object()


def recipes(
    encoder: Path, data: Path, examples: Path, folder: Path, tone_teacher: str
) -> dict[str, list[list[object]]]:
    """The stages of each head, by its name in a bundle and in models/."""
    *prose, novels, dated = (data / f"texts/{name}.jsonl.xz" for name in (*PROSE, "novels", "wikinews_dated"))
    order, relations, tone = (folder / name for name in ("order", "relations", "tone"))
    appraise, reader = examples / "appraise", ("--reader", encoder)
    corpora = ("--gap", data / "gap", "--novels", novels, "--news", prose[0], "--work", folder / "entities")
    return {
        "entities": [["entities", "train", folder / "gold", examples, OUTPUT, *corpora, *reader]],
        "order": [["order", "states", order, encoder, data / "temporal"], ["order", "train", order, OUTPUT]],
        "relations": [
            ["relations", "mine", relations, *prose, novels],
            ["relations", "train", relations, encoder, data / "discourse"],
            ["relations", "export", relations, encoder, data / "discourse", OUTPUT],
        ],
        "tone": [
            ["appraisal", "label", tone, *prose, dated, "--teacher", tone_teacher],
            ["appraisal", "tone", tone, appraise, OUTPUT, *reader],
        ],
        "nuclearity": [["appraisal", "nuclearity", data / "importance", appraise, OUTPUT, *reader]],
    }


def identity(examples: Path, reader: Path) -> list[str]:
    """A reader's id and the name of its vectors' space, as the product finds them."""
    return output_of(examples / "identify", "", reader.resolve()).decode().splitlines()


def refit(
    encoder: Path,
    data: Path,
    examples: Path,
    folder: Path,
    output: Path,
    tone_teacher: str,
    train: Callable[[Sequence[str]], None],
) -> None:
    read_model(encoder, "reader")
    _, vector_space = identity(examples, encoder)
    models = folder.resolve() / "models"
    kept = models / "reader.model"
    if kept.exists() and kept.read_bytes() != encoder.read_bytes():
        raise ValueError(f"{folder} has the heads of another encoder: name another folder")
    models.mkdir(parents=True, exist_ok=True)
    kept.write_bytes(encoder.read_bytes())
    shutil.unpack_archive(data / "gold/gold.tar.xz", folder / "gold", filter="data")

    heads = recipes(kept, data, examples, folder, tone_teacher)
    for name, stages in heads.items():
        if not (head := models / f"{name}.model").exists():
            unfinished = folder / f"{name}.partial"
            for stage in stages:
                print("==", *stage[:2], flush=True)
                train([str(unfinished if word is OUTPUT else word) for word in stage])
            unfinished.replace(head)

    files = {name: np.fromfile(models / f"{name}.model", np.uint8) for name in ("reader", *heads)}
    write_model(output, KIND, files, {"name": output.stem, "vector_space": vector_space})
    print("{} is the reader {}, with vectors in the space {}".format(output, *identity(examples, output)))
