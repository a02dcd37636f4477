"""The command line of the noun scorer's recipe."""

import argparse
from pathlib import Path

from taleweft_training.stages import add_stage


def add_stages(parser: argparse.ArgumentParser) -> None:
    stages = parser.add_subparsers(required=True, metavar="STAGE")
    weigh = add_stage(stages, f"{__package__}.recipe", "weigh", "fit the weights, and score them on the other labels")
    weigh.add_argument("texts", type=Path, metavar="DATA", help="the folder with the texts that the labels point into")
    weigh.add_argument("binary", type=Path, help="the built taleweft")
    weigh.add_argument("example", type=Path, help="the built Rust example `nouns`")
    weigh.add_argument("output", type=Path, help="such as models/noun-weights.json")
