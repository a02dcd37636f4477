"""The command line of the answer model's recipe."""

import argparse
from pathlib import Path

from taleweft_training.stages import add_stage, positive

RECIPE = f"{__package__}.recipe"


def add_stages(parser: argparse.ArgumentParser) -> None:
    stages = parser.add_subparsers(required=True, metavar="STAGE")
    fetch = add_stage(stages, RECIPE, "fetch", "get the pretrained reranker")
    train = add_stage(stages, RECIPE, "train", "teach a copy of its upper layers to mark answers, or go on with that")
    score = add_stage(stages, RECIPE, "score", "score the marks on the development questions")
    export = add_stage(stages, RECIPE, "export", "write the file to embed")
    for stage in (fetch, train, score, export):
        stage.add_argument("folder", type=Path, metavar="WORK", help="the folder for the reranker and the weights")
    for stage in (train, score):
        stage.add_argument("questions", type=Path, metavar="DATA", help="the folder with train and dev.jsonl.xz")
    fetch.add_argument("--source", default="cross-encoder/ms-marco-MiniLM-L6-v2", help="default: %(default)s")
    train.add_argument("--steps", type=positive, default=6000, help="in all runs together (default: %(default)s)")
    train.add_argument("--minutes", type=float, help="stop this run after so long")
    train.add_argument("--seed", type=int, default=0)
    score.add_argument("--steps", type=positive, default=40, help="how many batches (default: %(default)s)")
    export.add_argument("output", type=Path, help="such as models/answers.model")

    weigh = add_stage(stages, f"{__package__}.weights", "weigh", "fit the weights of the evidence for an answer")
    weigh.add_argument("questions", type=Path, help="such as benches/questions.jsonl")
    weigh.add_argument("library", type=Path, help="a library of the documents that they are about")
    weigh.add_argument("example", type=Path, help="the built Rust example `evidence`")
    weigh.add_argument("output", type=Path, help="such as models/answer-weights.json")

    compare = add_stage(stages, f"{__package__}.comparison", "compare", "set the binary's reranker beside PyTorch's")
    compare.add_argument("folder", type=Path, metavar="WORK", help="the folder with the reranker")
    compare.add_argument("questions", type=Path, metavar="DATA", help="the folder with dev.jsonl.xz")
    compare.add_argument("example", type=Path, help="the built Rust example `rerank`")
