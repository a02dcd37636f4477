"""Compare two readers, each with all its heads, on the development splits.

Figures are percentages but for the last row. Tone and nuclearity need the example `appraise` beside the binary:
cargo build --examples
"""

import resource
import sys
from pathlib import Path

import numpy as np

from accuracy import gold_documents, paired
from events_in_time import order_figures
from harness import argument_parser, data_file, json_lines, output_of, print_table
from relations import related
from taleweft_training.appraisal.sentences import appraised_documents, top_figures
from taleweft_training.corpora.gap import gap_f1, read_gap
from taleweft_training.json_lines import rows_of
from taleweft_training.relations.pairs import trial
from taleweft_training.relations.senses import SENSES, f1_scores
from taleweft_training.scores import MEASURES
from taleweft_training.stages import positive

READING = {
    "ewt": ("sentences", "upos", "las", "arguments"),
    "gum": ("las", "without-singletons", "pronouns"),
    "litbank": ("realis", "coreference", "pronouns", "speakers"),
    "semcor": ("supersenses",),
}

Figures = dict[str, float]


def processor_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def reading_figures(binary: str, shared: Path, reader: str, step: int) -> tuple[Figures, float]:
    """Also the words read in a second of processor time."""
    corpora = {corpus: gold_documents(shared, corpus)[::step] for corpus in READING}
    corpora["gap"] = read_gap(data_file(shared, "gap/dev.tsv"))[::step]
    command, began = [binary, "read", "-", "--from", "jsonl", "--reader", reader], processor_seconds()
    pairs = {
        corpus: paired(golds, output_of(command, json_lines({"id": gold.id, "text": gold.text} for gold in golds)))
        for corpus, golds in corpora.items()
    }
    words = sum(len(gold.text.split()) for golds in corpora.values() for gold in golds)
    speed = words / (processor_seconds() - began)
    figures = {f"{corpus} {name}": MEASURES[name](pairs[corpus]) for corpus, names in READING.items() for name in names}
    return figures | {"gap": gap_f1(pairs["gap"])}, speed


def measured(binary: str, shared: Path, reader: str, step: int) -> tuple[Figures, float, list[float]]:
    """The figures, the speed, and some sentences' tones, which have no gold labels."""
    figures, speed = reading_figures(binary, shared, reader, step)
    order = order_figures(binary, shared, reader, step)
    figures |= {f"order: {name}": order[name] for name in ("right", "backward found")}
    pairs = trial(data_file(shared, "discourse/dev.jsonl.xz"))[::step]
    scores = f1_scores([SENSES[pair.senses[0]] for pair in pairs], related(binary, pairs, reader))
    figures |= {f"relations: {name} F1": 100 * scores[name] for name in ("micro", "macro")}
    documents = list(rows_of(data_file(shared, "importance/dev.jsonl.xz")))[::step]
    found = appraised_documents(Path(binary).parent / "examples/appraise", documents, reader)
    prominent, _ = top_figures(documents, [np.array([sentence["nuclearity"] for sentence in own]) for own in found])
    figures["nuclearity: top three prominent"] = 100 * prominent
    return figures, speed, [sentence["tone"] for own in found for sentence in own]


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("readers", nargs=2, metavar="READER", help="a built-in reader's name, or a file")
    parser.add_argument("--step", type=positive, default=1, metavar="N", help="take only every Nth document or pair")
    arguments = parser.parse_args()
    results = (measured(arguments.binary, arguments.shared, reader, arguments.step) for reader in arguments.readers)
    (first, second), speeds, tones = zip(*results, strict=True)
    rows = [[name, f"{own:.1f}", f"{second[name]:.1f}", f"{second[name] - own:+.1f}"] for name, own in first.items()]
    rows.append(["words a CPU second", *(f"{speed:,.0f}" for speed in speeds), f"{speeds[1] / speeds[0] - 1:+.0%}"])
    print_table([["Measure", *(Path(reader).name for reader in arguments.readers), "Change"], *rows])
    print(f"Their tones have the same sign for {np.mean(np.equal(*np.sign(tones))):.1%} of {len(tones[0])} sentences.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
