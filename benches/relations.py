"""Relations between passages, and a sentence's importance, on the development splits.

Importance needs the example `appraise` beside the binary: cargo build --examples
"""

import json
import resource
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np

from harness import argument_parser, data_file, json_lines, output_of, print_table
from taleweft_training.appraisal.sentences import appraised_documents, top_figures
from taleweft_training.json_lines import rows_of
from taleweft_training.relations.pairs import Pair, trial, unrelated
from taleweft_training.relations.senses import RELATIONS, SENSES, f1_scores

UNRELATED = 1000
# A little under the figures, since processors round differently.
FLOORS = {"micro": 0.55, "macro": 0.49, "none": 0.88}
LEAD_MARGIN = 0.05


def related(binary: str, pairs: Sequence[Pair], reader: str = "quick") -> list[str]:
    given = json_lines({"first": pair.first, "second": pair.second} for pair in pairs)
    output = output_of([binary, "relate", "-", "--format", "jsonl", "--threads", "1", "--reader", reader], given)
    return [json.loads(line)["relation"] for line in output.splitlines()]


def across_topics(path: Path, random: Random) -> list[Pair]:
    """Random sentences of five words or more, from two of ECB+'s topics."""
    lines = [(str(row["topic"]), line) for row in rows_of(path) for line in row["text"].split("\n")]
    sentences = [Pair(line, line, (), document=topic) for topic, line in lines if len(line.split()) >= 5]
    return unrelated(sentences, UNRELATED, random)


def relations_hold(binary: str, shared: Path) -> bool:
    pairs, random = trial(data_file(shared, "discourse/dev.jsonl.xz")), Random(1)
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    figures = f1_scores([SENSES[pair.senses[0]] for pair in pairs], related(binary, pairs))
    milliseconds = 1000 * (resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before) / len(pairs)
    row = [str(len(pairs)), *(f"{value:.3f}" for value in figures.values()), f"{milliseconds:.1f}"]
    print_table([["Pairs", "Micro F1", "Macro F1", *RELATIONS, "CPU ms a pair"], row])

    apart = {
        "ECB+, across topics": across_topics(data_file(shared, "storylines/ecb_stories.jsonl.xz"), random),
        "GDTB dev, across documents": unrelated(pairs, UNRELATED, random),
    }
    nones = {name: related(binary, own).count("none") / len(own) for name, own in apart.items()}
    print_table([["Random pairs", "none"], *([name, f"{share:.3f}"] for name, share in nones.items())])
    reached = figures | {"none": nones["ECB+, across topics"]}
    return all(reached[name] >= floor for name, floor in FLOORS.items())


def importance_holds(binary: str, shared: Path) -> bool:
    documents = list(rows_of(data_file(shared, "importance/dev.jsonl.xz")))
    found = appraised_documents(Path(binary).parent / "examples" / "appraise", documents)
    lead = top_figures(documents, [-np.arange(len(own), dtype=float) for own in found])
    ours = top_figures(documents, [np.array([sentence["nuclearity"] for sentence in own]) for own in found])
    rows = [[name, *(f"{value:.3f}" for value in own)] for name, own in (("The first", lead), ("By nuclearity", ours))]
    print_table([["Three sentences", "Of prominence 1", "Words shared with the summaries"], *rows])
    return ours[0] >= lead[0] + LEAD_MARGIN and ours[1] > lead[1]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a figure is under its floor")
    arguments = parser.parse_args()
    holds = [check(arguments.binary, arguments.shared) for check in (relations_hold, importance_holds)]
    if arguments.check and not all(holds):
        sys.exit(f"A figure is under its floor: {FLOORS}, and importance must beat the first three sentences.")


if __name__ == "__main__":
    main()
