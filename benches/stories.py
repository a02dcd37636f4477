"""Measure how many of a topic's key facts `story` tells, at its default length.

The topics in stories/ are model-labelled. No weight was fitted to the development topics that this measures, but the
settings that turn chances into steps were chosen on them.

With no --library, it builds a small one: the topics' documents, and every 30th other dated Wikinews article.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from harness import argument_parser, json_lines, output_of, print_table, texts_in
from taleweft_training.json_lines import rows_of
from taleweft_training.stories.facts import Row, counts_for

LABELS = Path(__file__).with_name("stories")
KINDS = ("news", "lives", "histories")
# On the small library: the least share of facts told, and the most of steps that are off the topic.
FLOORS = {"news": 0.72, "lives": 0.75, "histories": 0.5}
MOST_IRRELEVANT = 0.08
MOST_WORDS = 600
DOUBTS = re.compile("may have nothing on this|No document is about this")


def build_small_library(binary: str, shared: Path, topics: list[Row], library: Path) -> None:
    needed = {document for topic in topics for document in topic["documents"]}
    texts = {
        it["id"]: it for corpus in ("berlin", "biographies") for it in texts_in(shared, corpus) if it["id"] in needed
    }
    texts |= {
        it["id"]: it for at, it in enumerate(texts_in(shared, "wikinews_dated")) if it["id"] in needed or at % 30 == 0
    }
    output_of([binary, "add", "-", "--from", "jsonl", "--library", str(library)], json_lines(texts.values()))


def story_of(binary: str, library: Path, topic: Row) -> Row | None:
    command = [binary, "story", topic["query"], "--export", "json", "--library", str(library)]
    finished = subprocess.run(command, capture_output=True, check=False)
    return None if finished.returncode else dict(json.loads(finished.stdout))


def faults_of(kind: str, counts: Counter[str]) -> list[str]:
    checks = {
        "too few facts are told": counts["told"] < FLOORS[kind] * counts["facts"],
        "too many steps are off the topic": counts["irrelevant"] > MOST_IRRELEVANT * counts["steps"],
        "a topic is refused": counts["refused"] > 0,
        "the stories are too long": counts["words"] > MOST_WORDS * counts["topics"],
        "too few say what someone is known for": kind == "lives" and counts["known_for"] < 0.9 * counts["topics"],
    }
    return [f"{kind}: {fault}" for fault, is_so in checks.items() if is_so]


def presence(binary: str, library: Path) -> list[list[str]]:
    """What becomes of topics that the library has, and of those that it only has something near to."""

    def outcome(story: Row | None) -> str:
        return "Refused" if story is None else "With a notice" if DOUBTS.search(story.get("notice", "")) else "Told"

    topics, outcomes = rows_of(LABELS / "presence-dev.jsonl"), ("Told", "With a notice", "Refused")
    counts = Counter((it["present"], outcome(story_of(binary, library, it))) for it in topics)
    rows = [[name, *(str(counts[has, it]) for it in outcomes)] for name, has in (("Has", True), ("Lacks", False))]
    return [["The library", *outcomes], *rows]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument(
        "--library", type=Path, help="a library of the dated news, Berlin and the first 400 biographies"
    )
    parser.add_argument("--check", action="store_true", help="fail if a figure is under its floor")
    arguments = parser.parse_args()
    sets = {kind: list(rows_of(LABELS / f"{kind}-dev.jsonl")) for kind in KINDS}
    rows, faults = [["Kind", "Topics", "Facts", "Told", "First fact told", "Irrelevant steps", "Refused", "Words"]], []
    with tempfile.TemporaryDirectory() as folder:
        library = arguments.library or Path(folder, "small.taleweft")
        if not arguments.library:
            build_small_library(
                arguments.binary, arguments.shared, [it for own in sets.values() for it in own], library
            )
        for kind, topics in sets.items():
            counts = sum((counts_for(it, story_of(arguments.binary, library, it)) for it in topics), Counter[str]())
            parts = [("told", "facts"), ("known_for", "topics"), ("irrelevant", "steps")]
            shares = [f"{counts[part] / max(counts[whole], 1):.2f}" for part, whole in parts]
            words = counts["words"] // len(topics)
            rows.append([kind, str(len(topics)), str(counts["facts"]), *shares, str(counts["refused"]), str(words)])
            faults += faults_of(kind, counts)
    print_table(rows)
    if arguments.library:
        print_table(presence(arguments.binary, arguments.library))
    if arguments.check and faults:
        sys.exit(f"Under its floor: {'; '.join(faults)}.")


if __name__ == "__main__":
    main()
