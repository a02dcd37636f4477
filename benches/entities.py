"""Measure hard pronouns, their confidence, and speakers whose tags are hidden, on texts that no model was fitted to.

Figures are percentages; docs/internals/entities.md defines each.
"""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from harness import argument_parser, data_file, json_lines, output_of, print_table, texts_in, unpacked
from taleweft_training.corpora.gap import read_gap
from taleweft_training.corpora.hidden_tags import in_news, in_novels, is_held_out
from taleweft_training.entities.measures import figures
from taleweft_training.entities.resolving import of_row
from taleweft_training.entities.texts import Source, text_of

# Each is under its figure by what another processor's rounding may cost.
FLOORS = {
    "gap": {"f1": 77.5, "sure": 8.0, "sure-and-right": 93.0},
    "novels": {"tag-removed": 46.0},
    "news": {"tag-removed": 72.0},
}


def sources_of(shared: Path, corpus: str) -> Sequence[Source]:
    if corpus == "gap":
        return read_gap(data_file(shared, "gap/dev.tsv"))
    if corpus == "news":
        return list(filter(is_held_out, in_news(texts_in(shared, "wikinews"))))
    held_out = (unpacked(data_file(shared, "gold/gold.tar.xz")) / "litbank/dev.ids").read_text().split()
    return list(in_novels(novel for novel in texts_in(shared, "novels") if novel["id"] in held_out))


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--corpora", nargs="+", choices=list(FLOORS), default=list(FLOORS))
    parser.add_argument("--check", action="store_true", help="fail if a figure is under its floor")
    arguments = parser.parse_args()
    rows, missed = [], []
    for corpus in arguments.corpora:
        sources = sources_of(arguments.shared, corpus)
        given = json_lines({"id": source.id, "text": source.text} for source in sources)
        lines = output_of([arguments.binary, "read", "-", "--from", "jsonl"], given).splitlines()
        resolved = [
            (text_of(source, b"[%s]" % line), of_row(json.loads(line)))
            for source, line in zip(sources, lines, strict=True)
        ]
        found = figures(corpus, resolved)
        rows += [[corpus, name, str(figure)] for name, figure in found.items()]
        missed += [f"{corpus} {name} is under {floor}" for name, floor in FLOORS[corpus].items() if found[name] < floor]
    print_table([["corpus", "measure", "figure"], *rows])
    print("\n".join(missed) or "No figure is under its floor.")
    return int(arguments.check and bool(missed))


if __name__ == "__main__":
    sys.exit(main())
