"""The command line of the scorers' recipe."""

import argparse
from pathlib import Path

from taleweft_training.stages import add_stage, positive

RECIPE = f"{__package__}.recipe"


def add_stages(parser: argparse.ArgumentParser) -> None:
    stages = parser.add_subparsers(required=True, metavar="STAGE")

    stage = add_stage(stages, RECIPE, "train", "train both scorers on GUM's and LitBank's training splits")
    stage.add_argument("gold", type=Path, metavar="GOLD", help="the folder of annotated corpora")
    stage.add_argument("examples", type=Path, metavar="EXAMPLES", help="the folder of cargo's built examples")
    stage.add_argument("output", type=Path, metavar="FILE", help="the model to write")
    stage.add_argument("--rounds", type=positive, default=1, help="default: %(default)s")
