"""Measure the binary's reading of raw text on the development splits.

Figures are percentages; docs/benchmarks.md defines each measure.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

from harness import argument_parser, data_file, json_lines, output_of, print_table, unpacked
from taleweft_training.corpora import read_gold
from taleweft_training.corpora.conllu import gum_genre
from taleweft_training.corpora.inscript import read_inscript
from taleweft_training.documents import Document, from_json
from taleweft_training.scores import COMPARISONS, CORPUS_MEASURES, MEASURES, Pair, errors, score

# Each is about 0.3 under its figure, which for trees is that of float weights, but for verb lemmas, which WordNet
# corrects, and LitBank's sentences, which often part a speech tag from its quotation: `joined-sentences` is the fair
# measure. LitBank has few quotations, so another processor's rounding can move its speakers by several points.
FLOORS = {
    "ewt": {"words": 98.8, "sentences": 89.6, "upos": 95.8, "lemmas": 95.5, "verb-lemmas": 99.0}
    | {"las": 87.4, "arguments": 92.8},
    "gum": {"words": 99.5, "sentences": 95.4, "upos": 97.7, "lemmas": 97.7, "verb-lemmas": 99.0}
    | {"las": 89.9, "arguments": 94.9, "coreference": 79.4, "without-singletons": 69.3},
    "litbank": {"sentences": 89.7, "joined-sentences": 93.4, "realis": 78.5, "coreference": 82.0, "speakers": 77.0},
    "inscript": {"without-singletons": 79.6},
}
GENRE_MEASURES = ("sentences", "las", "arguments", "coreference", "without-singletons", "pronouns")

Figures = dict[str, dict[str, float]]


def gold_documents(shared: Path, corpus: str) -> list[Document]:
    if corpus == "inscript":
        return read_inscript(unpacked(data_file(shared, "inscript/inscript.tar.xz")) / "corpus")
    return read_gold(unpacked(data_file(shared, "gold/gold.tar.xz")), corpus, "dev")


def paired(golds: list[Document], output: bytes) -> list[Pair]:
    founds = {found.id: found for found in map(from_json, map(json.loads, output.splitlines()))}
    for gold in golds:
        if gold.id not in founds or founds[gold.id].text != gold.text:
            raise SystemExit(f"The output lacks the document {gold.id}, or has changed its text.")
    return [(gold, founds[gold.id]) for gold in golds]


def genre_figures(pairs: list[Pair]) -> Figures:
    genres = defaultdict(list)
    for gold, found in pairs:
        genres[gum_genre(gold)].append((gold, found))
    return {genre: {name: MEASURES[name](its) for name in GENRE_MEASURES} for genre, its in genres.items()}


def print_figures(heading: str, figures: Figures) -> None:
    names = [name for name in MEASURES if any(name in row for row in figures.values())]
    rows = [[label, *(str(row.get(name, "")) for name in names)] for label, row in figures.items()]
    print_table([[heading, *names], *rows])


def shortfalls(figures: Figures) -> list[str]:
    return [
        f"{corpus} {name} is {row[name]}, under its floor of {floor}"
        for corpus, row in figures.items()
        for name, floor in FLOORS.get(corpus, {}).items()
        if row[name] < floor
    ]


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--corpora", nargs="+", choices=list(CORPUS_MEASURES), default=list(CORPUS_MEASURES))
    parser.add_argument("--reader", metavar="FILE", help="measure this model instead of the embedded one")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the output here, or reuse what is here")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="fail if a figure is under its floor")
    mode.add_argument("--errors", choices=list(COMPARISONS), help="list a measure's errors: place, gold, found, text")
    arguments = parser.parse_args()
    command = [arguments.binary, "read", "-", "--from", "jsonl"]
    command += ["--reader", arguments.reader] if arguments.reader else []

    def read(corpus: str) -> list[Pair]:
        golds = gold_documents(arguments.shared, corpus)
        kept = arguments.keep / f"{corpus}.jsonl" if arguments.keep else None
        if kept and kept.exists():
            print(f"Scoring {kept}, not a new reading.", file=sys.stderr)
            return paired(golds, kept.read_bytes())
        output = output_of(command, json_lines({"id": gold.id, "text": gold.text} for gold in golds))
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_bytes(output)
        return paired(golds, output)

    if arguments.errors:
        for corpus in arguments.corpora:
            if arguments.errors in CORPUS_MEASURES[corpus]:
                sys.stdout.writelines(f"{line}\n" for line in errors(arguments.errors, read(corpus)))
        return 0

    readings = {corpus: read(corpus) for corpus in arguments.corpora}
    figures = {corpus: score(corpus, pairs) for corpus, pairs in readings.items()}
    print_figures("corpus", figures)
    if "gum" in readings:
        print_figures("GUM's genre", genre_figures(readings["gum"]))
    missed = shortfalls(figures)
    print("\n".join(missed) or "No figure is under its floor.")
    return int(arguments.check and bool(missed))


if __name__ == "__main__":
    sys.exit(main())
