"""The stage that makes both scorers."""

import io
import json
from collections import defaultdict
from pathlib import Path

from taleweft_training.corpora import read_gold
from taleweft_training.entities.examples import gold_entities, labelled, make_less_sure, with_distractors
from taleweft_training.entities.network import Example, Part, fit, joined
from taleweft_training.model_file import write_model
from taleweft_training.programs import output_of

# The reader is right on 99% of the training texts' links, so a network that sees its scores learns only to trust
# them. A part that does not see them learns the grammar and the dialogue, and outweighs them when they are close.
PARTS = {
    "entity": [Part(32, 2500, 0.1, 0.2, 0.5), Part(64, 10000, 0.05, 0.1, 0.9, range(6), has_distractors=True)],
    "speaker": [Part(32, 400, 0.3, 0.3, 0.5), Part(32, 400, 0.3, 0.3, 0.5, range(1, 3))],
}
SHIFT = 0.25


def train(gold: Path, examples: Path, output: Path, rounds: int) -> None:
    """Each round learns from the decisions that the last round's scorers lead to."""
    golds = [document for corpus in ("gum", "litbank") for document in read_gold(gold, corpus, "train")]
    texts = "".join(json.dumps({"id": document.id, "text": document.text}) + "\n" for document in golds)
    plain, distracted, labels = [], [], []
    for document, line in zip(golds, output_of(examples / "candidates", texts).splitlines(), strict=True):
        row, candidates = json.loads(line)
        entities = gold_entities(document, row)
        make_less_sure(candidates, entities, SHIFT)
        plain.append(json.dumps([row, candidates]) + "\n")
        distracted.append(json.dumps([row, with_distractors(candidates, row)]) + "\n")
        labels.append((document, [word["start"] for word in row["words"]], entities))
    for number in range(rounds):
        found: dict[tuple[str, bool], list[Example]] = defaultdict(list)
        for has_distractors, lines in ((False, plain), (True, distracted)):
            decisions = io.BytesIO(output_of(examples / "decisions", "".join(lines), *[output][:number]))
            for label in labels:
                for question, example in labelled(*label, decisions):
                    found[question, has_distractors].append(example)
        networks = {
            question: joined([fit(found[question, part.has_distractors], part) for part in parts])
            for question, parts in PARTS.items()
        }
        tensors = {f"{name}.{part}": values for name, parts in networks.items() for part, values in parts.items()}
        write_model(output, "entities", tensors, {})
