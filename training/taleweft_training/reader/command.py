"""The command line of the reader's recipe."""

import argparse
from pathlib import Path

from taleweft_training.stages import add_stage, positive


def add_length(stage: argparse.ArgumentParser, seconds: int) -> None:
    length = stage.add_mutually_exclusive_group()
    length.add_argument("--seconds", type=positive, default=seconds, help="train this long (default: %(default)s)")
    length.add_argument("--steps", type=positive, help="train for this many batches instead")
    stage.add_argument("--seed", type=int, default=0)


def add_stages(parser: argparse.ArgumentParser) -> None:
    stages = parser.add_subparsers(required=True, metavar="STAGE")

    def add(name: str, purpose: str, module: str = "recipe") -> argparse.ArgumentParser:
        return add_stage(stages, f"{__package__}.{module}", name, purpose)

    def add_step(name: str, purpose: str) -> argparse.ArgumentParser:
        stage = add(name, purpose)
        stage.add_argument("folder", type=Path, metavar="WORK", help="the folder for all that the stages make")
        return stage

    stage = add_step("fetch", "get the pretrained models, each by its Hugging Face name or from a folder")
    stage.add_argument("--teacher", default="FacebookAI/roberta-base", help="default: %(default)s")
    stage.add_argument("--student", default="sentence-transformers/all-MiniLM-L6-v2", help="default: %(default)s")

    stage = add_step("gold", "read the annotated corpora, and list their labels")
    stage.add_argument("corpora", type=Path, metavar="GOLD", help="the folder with ewt/, gum/, litbank/ and semcor/")

    add_length(add_step("heads", "train a first parser, to find the heads of LitBank's mentions"), 30)
    add_length(add_step("teacher", "train the teacher on the annotated corpora"), 180)

    stage = add_step("raw", "cut unlabelled text into passages and pieces")
    stage.add_argument("paths", type=Path, nargs="+", metavar="TEXTS", help="JSON Lines with id and text")

    add_step("silver", "have the teacher label the passages")

    stage = add_step("student", "train the student on the teacher's labels and a little gold, into WORK/student")
    stage.add_argument("--layers", type=int, nargs="+", default=[0, 2, 3, 5], help="the pretrained layers to keep")
    stage.add_argument("--window", type=positive, default=128, help="pieces read at once (default: %(default)s)")
    stage.add_argument("--start", type=Path, metavar="MODEL", help="fine-tune this reader, with its layers and window")
    add_length(stage, 1200)

    stage = add("export", "write the file that the binary loads", module="export")
    stage.add_argument("checkpoint", type=Path, help="a trained student's folder, such as WORK/student")
    stage.add_argument("output", type=Path, help="such as models/reader.model")

    stage = add("evaluate", "score a reader in PyTorch on the development splits")
    stage.add_argument("model", type=Path, help="an exported file, or a trained student's folder")
    stage.add_argument("corpora", type=Path, metavar="GOLD")
