"""Measure the binary's order of events on UDS-Time's dev split, and its dates on the SemEval timelines.

Figures are percentages; docs/time.md defines each measure.
"""

import json
import lzma
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from harness import argument_parser, data_file, json_lines, output_of, print_table
from taleweft_training.corpora.temporal import read_temporal

Json = dict[str, Any]
Figures = dict[str, float]

FLOORS = {"right": 88.6, "backward found": 25.0, "dated": 75.0, "agree": 85.0}
DATELINE = 1


def share(flags: Iterable[bool]) -> float:
    listed = list(flags)
    return round(100 * sum(listed) / max(len(listed), 1), 1)


def read(binary: str, inputs: Iterable[Json], reader: str = "quick") -> dict[str, Json]:
    output = output_of([binary, "read", "-", "--from", "jsonl", "--reader", reader], json_lines(inputs))
    return {document["id"]: document for document in map(json.loads, output.splitlines())}


def word_at(document: Json, offset: int) -> int:
    return next(number for number, word in enumerate(document["words"]) if word["end"] > offset)


def events_by_word(document: Json) -> dict[int, Json]:
    """A copula's event is also found by its predicate, as both corpora mark it."""
    events = {event["word"]: event for event in document["events"]}
    copulas = [event for word, event in events.items() if document["words"][word]["relation"] == "cop"]
    return events | {document["words"][event["word"]]["head"]: event for event in copulas}


def order_figures(binary: str, shared: Path, reader: str = "quick", step: int = 1) -> Figures:
    pairs = [pair for pair in read_temporal(data_file(shared, "temporal/dev.jsonl.xz")) if pair.relation != "overlap"]
    pairs = pairs[::step]
    names = {pair.text: str(number) for number, pair in enumerate(pairs)}
    documents = read(binary, ({"id": name, "text": text} for text, name in names.items()), reader)
    results = []
    for pair in pairs:
        document = documents[names[pair.text]]
        first, second = (events_by_word(document).get(word_at(document, at)) for at in (pair.first, pair.second))
        # A word that is no event of ours stays in the text's order.
        found = first is not None and second is not None and second["time_rank"] < first["time_rank"]
        results.append((found, pair.relation == "after"))
    return {
        "pairs": len(results),
        "text's order": share(not gold for _, gold in results),
        "right": share(found == gold for found, gold in results),
        "backward found": share(found for found, gold in results if gold),
        "backward right": share(gold for found, gold in results if found),
    }


def lines_of(path: Path) -> list[Json]:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def agrees(gold: str, ours: str) -> bool:
    """Whether the two can name the same day."""
    start, _, end = ours.partition("/")
    return start.replace("X", "0") <= gold + "~" and gold <= (end or start).replace("X", "9") + "~"


def verb_mentions(document: Json, starts: list[int], mention: Json) -> list[Json]:
    """Our events at a mention, if we take one of its words for a verb. A mention has no offset, so the first counts."""
    start, end = starts[mention["sentence"]], starts[mention["sentence"] + 1]
    pattern = r"\s*".join(map(re.escape, mention["words"].split()))
    if not (found := re.compile(rf"(?<!\w){pattern}(?!\w)").search(document["text"], start, end)):
        return []
    words = range(word_at(document, found.start()), word_at(document, found.end() - 1) + 1)
    verbs = [word for word in words if document["words"][word]["upos"] in ("VERB", "AUX")]
    return [events_by_word(document).get(word, {"date": None}) for word in verbs]


def date_figures(binary: str, shared: Path) -> dict[str, Figures]:
    inputs, starts = [], {}
    for article in lines_of(data_file(shared, "storylines/timeline_docs.jsonl.xz")):
        # The title, then the body. The dateline is given only as the document's date.
        parts = [f"{article['sentences'][0]}\n\n", "", *(f"{it} " for it in article["sentences"][DATELINE + 1 :])]
        starts[article["id"]] = [len("".join(parts[:count])) for count in range(len(parts) + 1)]
        inputs.append({"id": article["id"], "date": article["date"], "text": "".join(parts)})
    documents = read(binary, inputs)

    results: dict[str, tuple[str, Json | None]] = {}
    for timeline in lines_of(data_file(shared, "storylines/timelines.jsonl.xz")):
        for event in timeline["events"]:
            gold = re.sub(r"-?X.*", "", event["date"])
            ours = [it for at in event["mentions"] for it in verb_mentions(documents[at["doc"]], starts[at["doc"]], at)]
            if gold and ours:
                dates = sorted((it["date"] for it in ours if it["date"]), key=lambda date: date["inferred"])
                # An event that several timelines share counts once.
                results[json.dumps(event["mentions"])] = (gold, dates[0] if dates else None)

    def figures(*inferred: bool) -> Figures:
        dated = [(gold, date["when"]) for gold, date in results.values() if date and date["inferred"] in inferred]
        return {
            "events": len(results),
            "dated": round(100 * len(dated) / len(results), 1),
            "agree": share(agrees(gold, ours) for gold, ours in dated),
            "equal": share(gold == ours for gold, ours in dated),
        }

    return {"all": figures(False, True), "stated": figures(False), "inferred": figures(True)}


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=("order", "dates"), help="measure one of the two")
    parser.add_argument("--check", action="store_true", help="fail if a figure is under its floor")
    arguments = parser.parse_args()
    measured: Figures = {}
    if arguments.only != "dates":
        measured |= order_figures(arguments.binary, arguments.shared)
        print_table([list(measured), [str(value) for value in measured.values()]])
    if arguments.only != "order":
        kinds = date_figures(arguments.binary, arguments.shared)
        print_table([["dates", *kinds["all"]], *([kind, *map(str, row.values())] for kind, row in kinds.items())])
        measured |= kinds["all"]
    missed = [f"{name}: {measured[name]} is under {it}" for name, it in FLOORS.items() if measured.get(name, it) < it]
    print("\n".join(missed) or "No figure is under its floor.")
    return int(arguments.check and bool(missed))


if __name__ == "__main__":
    sys.exit(main())
