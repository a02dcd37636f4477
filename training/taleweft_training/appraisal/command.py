"""The command line of the two heads' recipes."""

import argparse
from pathlib import Path

from taleweft_training.stages import add_stage, positive

RECIPE = f"{__package__}.recipe"
TEACHER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"


def add_stages(parser: argparse.ArgumentParser) -> None:
    stages = parser.add_subparsers(required=True, metavar="STAGE")

    stage = add_stage(stages, RECIPE, "label", "have a sentiment model label random sentences")
    stage.add_argument("folder", type=Path, metavar="WORK", help="the folder to keep them in")
    stage.add_argument("paths", type=Path, nargs="+", metavar="TEXTS", help="JSON Lines with text")
    stage.add_argument("--teacher", dest="source", default=TEACHER, help="a name or a folder (default: %(default)s)")
    stage.add_argument("--each", type=positive, default=1500, help="sentences from each file (default: %(default)s)")
    stage.add_argument("--seed", type=int, default=0)

    tone = add_stage(stages, RECIPE, "tone", "fit the tone head to those labels, and score it on a sixth of them")
    tone.add_argument("folder", type=Path, metavar="WORK", help="the folder with the labels")
    nuclearity = add_stage(stages, RECIPE, "nuclearity", "fit the nuclearity head to prominence and summaries")
    nuclearity.add_argument("importance", type=Path, metavar="DATA", help="the folder with train.jsonl.xz")
    for stage in (tone, nuclearity):
        stage.add_argument("program", type=Path, metavar="APPRAISE", help="the built example `appraise`")
        stage.add_argument("output", type=Path, help="the model file to write")
        stage.add_argument("--reader", default="quick", help="a name or a file (default: %(default)s)")
