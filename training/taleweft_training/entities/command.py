"""The command line of the scorers' recipe."""

import argparse
from pathlib import Path

from taleweft_training.stages import add_stage

RECIPE = f"{__package__}.recipe"


def add_stages(parser: argparse.ArgumentParser) -> None:
    stages = parser.add_subparsers(required=True, metavar="STAGE")

    stage = add_stage(stages, RECIPE, "train", "train the scorers, and print their figures on the development splits")
    stage.add_argument("gold", type=Path, metavar="GOLD", help="the folder of annotated corpora")
    stage.add_argument("examples", type=Path, metavar="EXAMPLES", help="the folder of cargo's built examples")
    stage.add_argument("output", type=Path, metavar="FILE", help="the model to write")
    stage.add_argument("--gap", type=Path, required=True, metavar="FOLDER", help="the folder of GAP's splits")
    stage.add_argument("--novels", type=Path, required=True, metavar="FILE", help="whole novels, as JSON Lines")
    stage.add_argument("--news", type=Path, required=True, metavar="FILE", help="news articles, as JSON Lines")
    stage.add_argument("--reader", type=Path, metavar="FILE", help="fit to this reader, not to the built-in one")
    stage.add_argument("--work", type=Path, metavar="FOLDER", help="keep the reader's output here for the next run")
