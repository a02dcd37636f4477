"""The command line of the reader's recipe."""

import argparse
from pathlib import Path

from taleweft_training.reader.students import STUDENTS
from taleweft_training.stages import add_stage, positive


def add_length(stage: argparse.ArgumentParser, seconds: int) -> None:
    length = stage.add_mutually_exclusive_group()
    length.add_argument("--seconds", type=positive, default=seconds, help="take this long (default: %(default)s)")
    length.add_argument("--steps", type=positive, help="train for this many batches instead")
    stage.add_argument("--seed", type=int, default=0)


def add_corpora(stage: argparse.ArgumentParser) -> None:
    stage.add_argument("corpora", type=Path, metavar="GOLD", help="the folder with ewt/, gum/, litbank/ and semcor/")
    stage.add_argument("gap", type=Path, metavar="GAP", help="the folder with train.tsv and dev.tsv")


def add_stages(parser: argparse.ArgumentParser) -> None:
    stages = parser.add_subparsers(required=True, metavar="STAGE")

    def add(name: str, purpose: str, module: str = "recipe") -> argparse.ArgumentParser:
        return add_stage(stages, f"{__package__}.{module}", name, purpose)

    def add_step(name: str, purpose: str, module: str = "recipe") -> argparse.ArgumentParser:
        stage = add(name, purpose, module)
        stage.add_argument("folder", type=Path, metavar="WORK", help="the folder for all that the stages make")
        return stage

    stage = add_step("fetch", "get the pretrained models, each by its Hugging Face name or from a folder")
    stage.add_argument("--teacher", default="FacebookAI/roberta-large", help="default: %(default)s")
    for name, student in STUDENTS.items():
        stage.add_argument(f"--{name}", default=student.source, help="default: %(default)s")

    stage = add_step("gold", "read the annotated corpora, list their labels, and find their mentions' heads")
    add_corpora(stage)
    stage.add_argument("reader", type=Path, metavar="MODEL", help="to parse with, such as models/reader.model")

    stage = add_step("pack", "put all that the later stages need into a few files, for another machine", "transfer")
    stage.add_argument("parts", type=Path, metavar="PARTS", help="the folder for those files")
    stage.add_argument("paths", type=Path, nargs="+", metavar="TEXTS", help="the texts for the stage raw")
    stage.add_argument("--megabytes", type=positive, default=20, help="in each file (default: %(default)s)")

    stage = add("unpack", "make a work folder of those files, with the texts in WORK/texts", "transfer")
    stage.add_argument("parts", type=Path, metavar="PARTS")
    stage.add_argument("folder", type=Path, metavar="WORK")

    add_length(add_step("teacher", "train the teacher on the annotated corpora"), 250)

    stage = add_step("raw", "cut unlabelled text into passages and pieces")
    stage.add_argument("paths", type=Path, nargs="+", metavar="TEXTS", help="JSON Lines with id and text")
    stage.add_argument("--passages", type=positive, help="keep so many, by chance (default: all)")

    stage = add_step("student", "have the teacher label the passages, and distil WORK/NAME.model from it")
    stage.add_argument("name", choices=list(STUDENTS), metavar="NAME", help=" or ".join(STUDENTS))
    stage.add_argument("--layers", type=int, nargs="+", help="the pretrained layers to keep, if not that reader's")
    stage.add_argument("--window", type=positive, help="the pieces read at once, if not that reader's")
    stage.add_argument("--start", type=Path, metavar="MODEL", help="fine-tune this encoder, with its layers and window")
    add_length(stage, 1100)

    stage = add("export", "round a checkpoint's weights to 8 bits, as the stage student does", module="export")
    stage.add_argument("checkpoint", type=Path, help="a trained student's folder, such as WORK/careful")
    stage.add_argument("output", type=Path, help="the encoder's file")

    stage = add("evaluate", "score an encoder in PyTorch on the development splits")
    stage.add_argument("model", type=Path, help="an exported file, or a trained student's folder")
    add_corpora(stage)
