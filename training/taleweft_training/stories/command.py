"""The command line of the story scorers' recipe."""

import argparse
from pathlib import Path

from taleweft_training.stages import add_stage

RECIPE = f"{__package__}.recipe"


def add_stages(parser: argparse.ArgumentParser) -> None:
    stages = parser.add_subparsers(required=True, metavar="STAGE")
    fit = add_stage(stages, RECIPE, "fit", "fit the scorers to the training topics, each on top of those before it")
    vary = add_stage(stages, RECIPE, "vary", "score the development topics with each setting's neighbours")
    for stage in (fit, vary):
        stage.add_argument("labels", type=Path, help="such as benches/stories")
        stage.add_argument("library", type=Path, help="a library of the documents that they are about")
        stage.add_argument("example", type=Path, help="the built Rust example `weighing`")
        stage.add_argument("weights", type=Path, help="such as models/story-weights.json")
    fit.add_argument("--scorers", nargs="+", metavar="NAME", help="fit only these")
    vary.add_argument("--settings", nargs="+", metavar="NAME", help="vary only these")
