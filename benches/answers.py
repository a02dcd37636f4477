"""Measure how well `find` answers questions, and how well it refuses those that the library cannot answer.

The questions in questions.jsonl are model-labelled. Each was written from a sentence that was drawn at random from the
dated Wikinews articles, the texts on Berlin and the first 400 biographies. Its spans are the sentences that answer it.
The weights of the evidence are fitted to these questions, so the figures guard against faults and are no test score.

With no --library, it asks only the questions on news, of a small library: their articles and every 50th other one.
"""

import json
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from harness import argument_parser, json_lines, output_of, print_table, texts_in

Row = dict[str, Any]

QUESTIONS = Path(__file__).with_name("questions.jsonl")
# Each figure's count, what that is a share of, and its floor on the small library.
FIGURES = {
    "The answer is first": ("first", "answerable", 0.75),
    "It is in the top three": ("top three", "answerable", 0.85),
    "It is first, and rightly marked": ("first and marked", "answerable", 0.5),
    "Marked answers that are right": ("right marks", "marks", 0.8),
    "Unanswerable questions with no mark": ("refused", "unanswerable", 0.8),
}


def has_answer(text: str, label: Row) -> bool:
    return any(re.search(rf"(?<!\w){re.escape(answer)}(?!\w)", text, re.IGNORECASE) for answer in label["answers"])


def counts_for(label: Row, rows: list[Row]) -> dict[str, int]:
    def spans_in(row: Row) -> list[tuple[int, int]]:
        return [(start, end) for document, start, end in label["spans"] if document == row["document"]]

    marks = [bool(spans_in(row)) and has_answer(row["answer"], label) for row in rows if row["answer"]]
    counts = {"marks": len(marks), "right marks": sum(marks)}
    if not label["answers"]:
        return counts | {"unanswerable": 1, "refused": not marks}
    answering = [any(start < row["end"] and row["start"] < end for start, end in spans_in(row)) for row in rows[:3]]
    first = any(answering[:1])
    marked = first and bool(rows[0]["answer"]) and marks[0]
    return counts | {"answerable": 1, "first": first, "top three": any(answering), "first and marked": marked}


def build_small_library(binary: str, shared: Path, labels: list[Row], library: Path) -> None:
    needed = {span[0] for label in labels for span in label["spans"]}
    texts = (text for at, text in enumerate(texts_in(shared, "wikinews_dated")) if text["id"] in needed or at % 50 == 0)
    output_of([binary, "add", "-", "--from", "jsonl", "--library", str(library)], json_lines(texts))


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--library", type=Path, help="a library of all three sets of texts, to ask every question")
    parser.add_argument("--check", action="store_true", help="fail if a figure is under its floor")
    arguments = parser.parse_args()
    labels = [json.loads(line) for line in QUESTIONS.read_text("utf-8").splitlines()]
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        library = arguments.library or Path(folder, "news.taleweft")
        if not arguments.library:
            labels = [label for label in labels if label["collection"] == "news"]
            build_small_library(arguments.binary, arguments.shared, labels, library)
        for label in labels:
            find = [arguments.binary, "find", label["question"], "--format", "jsonl", "--library", str(library)]
            counts.update(counts_for(label, [json.loads(line) for line in output_of(find).splitlines()]))
    shares = {name: counts[part] / max(counts[whole], 1) for name, (part, whole, _) in FIGURES.items()}
    rows = ([name, f"{shares[name]:.2f}", str(counts[whole])] for name, (_, whole, _) in FIGURES.items())
    print_table([["Figure", "Share", "Of"], *rows])
    if arguments.check and (low := [name for name, (*_, floor) in FIGURES.items() if shares[name] < floor]):
        sys.exit(f"Under its floor: {'; '.join(low)}.")


if __name__ == "__main__":
    main()
