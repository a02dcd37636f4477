"""Make and score Taleweft's models. Each model has a subcommand, and each stage of its recipe one under that."""

import argparse
from collections.abc import Sequence
from subprocess import CalledProcessError

from taleweft_training.answers import command as answers
from taleweft_training.appraisal import command as appraisal
from taleweft_training.bundle import command as bundle
from taleweft_training.entities import command as entities
from taleweft_training.genre import command as genre
from taleweft_training.nouns import command as nouns
from taleweft_training.order import command as order
from taleweft_training.reader import command as reader
from taleweft_training.relations import command as relations
from taleweft_training.stories import command as stories


def main(words: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("taleweft-train", description=__doc__)
    models = parser.add_subparsers(required=True, metavar="MODEL")
    reader.add_stages(models.add_parser("reader", help="the model that reads text"))
    entities.add_stages(models.add_parser("entities", help="the scorers for entities and speakers"))
    nouns.add_stages(models.add_parser("nouns", help="the scorer that tells whether a noun names an event"))
    order.add_stages(models.add_parser("order", help="the head that puts events in order"))
    appraisal.add_stages(models.add_parser("appraisal", help="the heads for a sentence's tone and nuclearity"))
    relations.add_stages(models.add_parser("relations", help="the model that relates two passages"))
    answers.add_stages(models.add_parser("answers", help="the model that answers questions"))
    genre.add_stages(models.add_parser("genre", help="the classifier of genres"))
    stories.add_stages(models.add_parser("stories", help="the scorers that choose the steps of a story"))
    bundle.add_stages(models.add_parser("bundle", help="an encoder with all its heads, for --reader"), main)
    arguments = vars(parser.parse_args(words))
    try:
        arguments.pop("run")(**arguments)
    except (OSError, ValueError, CalledProcessError) as error:
        parser.exit(1, f"error: {error}\n")
