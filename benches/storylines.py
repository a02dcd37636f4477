"""How well `storylines` finds the documents that tell one story, by B-cubed, and how its time grows.

Its numbers were set on the Wikinews articles of storyline_labels.json. ECB+ only measures.
"""

import json
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

from harness import ROOT, Text, argument_parser, cost_of, data_file, json_lines, output_of, print_table, texts_in
from taleweft_training.json_lines import rows_of

ECB = "ECB+"
FLOOR = 0.90


def b_cubed(truths: Mapping[str, object], groups: Sequence[Sequence[str]]) -> tuple[float, float, float]:
    """Precision, recall and F1. A document that is in no group is one of its own."""
    grouped = {document for group in groups for document in group}
    sizes, precision, recall = Counter(truths.values()), 0.0, 0.0
    for group in [*groups, *([document] for document in truths if document not in grouped)]:
        for story, count in Counter(truths[document] for document in group).items():
            precision += count * count / len(group) / len(truths)
            recall += count * count / sizes[story] / len(truths)
    return precision, recall, 2 * precision * recall / (precision + recall)


def labelled(shared: Path, corpus: str) -> list[Text]:
    labels = json.loads((ROOT / "benches/storyline_labels.json").read_text())[corpus]
    stories = [*labels["stories"], *([page] for page in labels["alone"])]
    story_of = {f"wikinews-{page}": story for story, pages in enumerate(stories) for page in pages}
    return [text | {"story": story_of[text["id"]]} for text in texts_in(shared, corpus) if text["id"] in story_of]


def library_of(binary: str, path: Path, texts: Sequence[Text]) -> str:
    rows = ({name: text[name] for name in ("id", "title", "date", "text") if text.get(name)} for text in texts)
    output_of([binary, "add", "-", "--from", "jsonl", "--library", str(path)], json_lines(rows))
    return str(path)


def accuracy(binary: str, shared: Path, folder: Path) -> float:
    """Prints the table, and gives the F1 on ECB+."""
    sets = {
        "Wikinews, July to November 2006, dated": labelled(shared, "wikinews_dated"),
        "Wikinews, disasters and space flights, undated": labelled(shared, "wikinews"),
        ECB: list(rows_of(data_file(shared, "storylines/ecb_stories.jsonl.xz"))),
    }
    table, f1 = [["Articles", "Documents", "Stories", "Found", "Precision", "Recall", "F1"]], {}
    for number, (name, texts) in enumerate(sets.items()):
        library = library_of(binary, folder / f"{number}.taleweft", texts)
        rows = output_of([binary, "storylines", "--library", library, "--format", "jsonl"]).splitlines()
        groups, truths = [json.loads(row)["documents"] for row in rows], {text["id"]: text["story"] for text in texts}
        scores, stories = b_cubed(truths, groups), sum(size > 1 for size in Counter(truths.values()).values())
        table.append([name, *map(str, (len(texts), stories, len(groups))), *(f"{score:.3f}" for score in scores)])
        f1[name] = scores[2]
    print_table(table)
    return f1[ECB]


def retold(texts: Sequence[Text], count: int, random: Random) -> Iterator[Text]:
    """Real articles, and past their number, retellings that have half their paragraphs."""
    for number in range(count):
        text = texts[number % len(texts)]
        paragraphs = text["text"].split("\n\n")
        if number >= len(texts):
            paragraphs = random.sample(paragraphs, (len(paragraphs) + 1) // 2)
        yield text | {"id": str(number), "text": "\n\n".join(paragraphs)}


def growth(binary: str, shared: Path, folder: Path, counts: Sequence[int]) -> None:
    texts = list(
        {text["id"]: text for name in ("wikinews_dated", "wikinews") for text in texts_in(shared, name)}.values()
    )
    table = [["Documents", "CPU seconds", "MiB"]]
    for count in counts:
        library = library_of(binary, folder / f"of-{count}.taleweft", list(retold(texts, count, Random(0))))
        cost = cost_of(binary, "storylines", "--library", library, "--format", "jsonl")
        table.append([f"{count:,}", f"{cost.cpu_seconds:.1f}", f"{cost.mebibytes:.0f}"])
    print_table(table)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--check", action="store_true", help="fail if the figure on ECB+ is under its floor")
    parser.add_argument("--time", type=int, nargs="+", metavar="N", help="instead, time libraries of so many articles")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.time:
            growth(arguments.binary, arguments.shared, Path(folder), arguments.time)
        elif accuracy(arguments.binary, arguments.shared, Path(folder)) < FLOOR and arguments.check:
            sys.exit(f"B-cubed F1 on {ECB} is under its floor of {FLOOR}.")


if __name__ == "__main__":
    main()
