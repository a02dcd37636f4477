"""The command line that makes a bundle."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

from taleweft_training.appraisal.command import TEACHER
from taleweft_training.stages import add_stage


def add_stages(parser: argparse.ArgumentParser, train: Callable[[Sequence[str]], None]) -> None:
    """`train` runs a stage of another model's recipe."""
    stages = parser.add_subparsers(required=True, metavar="STAGE")

    stage = add_stage(stages, f"{__package__}.recipe", "refit", "fit every head to an encoder, and write their bundle")
    stage.add_argument("encoder", type=Path, metavar="MODEL", help="an exported encoder, such as careful.model")
    stage.add_argument("data", type=Path, metavar="DATA", help="the folder with gold/, gap/, texts/ and the others")
    stage.add_argument("examples", type=Path, metavar="EXAMPLES", help="the folder of cargo's built examples")
    stage.add_argument("folder", type=Path, metavar="WORK", help="the heads go to WORK/models, and are not made twice")
    stage.add_argument("output", type=Path, metavar="FILE", help="the bundle to write; its stem names the reader")
    stage.add_argument("--tone-teacher", default=TEACHER, help="a name or a folder (default: %(default)s)")
    stage.set_defaults(train=train)
