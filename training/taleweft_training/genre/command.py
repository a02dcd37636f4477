"""The command line of the genre classifier's recipe."""

import argparse
from pathlib import Path

from taleweft_training.stages import add_stage

RECIPE = f"{__package__}.recipe"


def add_stages(parser: argparse.ArgumentParser) -> None:
    stages = parser.add_subparsers(required=True, metavar="STAGE")

    gather = add_stage(stages, RECIPE, "gather", "cut texts of each genre from the corpora")
    fit = add_stage(stages, RECIPE, "fit", "fit the classifier to those for training")
    score = add_stage(stages, RECIPE, "score", "score a classifier on texts from other sources")
    for stage in (gather, fit, score):
        stage.add_argument("folder", type=Path, metavar="WORK", help="the folder for the texts")
    gather.add_argument("data", type=Path, help="the folder with texts/, reports/, questions/ and storylines/")
    gather.add_argument("gold", type=Path, help="the folder with gum/ and ewt/")
    gather.add_argument("share", type=Path, help="/usr/share, with Debian's dict-devil, dict-jargon and fortunes")
    gather.add_argument("mail", type=Path, help="the folder easy-ham-2 of SpamAssassin's corpus")
    for stage in (fit, score):
        stage.add_argument("program", type=Path, metavar="FEATURES", help="the built example `genre_features`")
        stage.add_argument("model", type=Path, help="the model's file")
    score.add_argument("--half", choices=["dev", "test"], default="dev", help="default: %(default)s")
