"""Measure narrative schemas on Wikinews: single verbs, the paper's checks and cloze test, FrameNet, and speed.

schema_labels.json is model-labelled. docs/schemas.md says what each measure means.
"""

import json
import sys
import tempfile
from collections.abc import Iterable, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

from harness import argument_parser, data_file, json_lines, output_of, print_table, texts_in

Json = dict[str, Any]
HERE = Path(__file__).parent
METHODS = ("careful", "paper")
TOP = 20
QUICK_STEP = 5  # --check reads every fifth article
LEAST_TIMES_CHANCE = 1.7


def schemas(binary: str, corpus: Path, *options: str) -> list[Json]:
    lines = output_of([binary, "schemas", str(corpus), "--format", "jsonl", *options]).splitlines()
    return [json.loads(line) for line in lines]


def percent(part: float, whole: float) -> str:
    return f"{100 * part / whole:.1f}% of {whole:,}" if whole else "none"


def fitting(schema: Json, labels: Json) -> list[str]:
    """A verb that has no label counts as unfit."""
    return [verb for verb in schema["verbs"] if verb in labels["fitting"][schema["seed"]].split()]


def has_police_and_suspect(schema: Json) -> bool:
    roles = {slot: role for role in schema["roles"] for slot in role["slots"]}
    police, suspect = roles["arrest:subj"], roles["arrest:dobj"]
    return police["name"] == "police" and "police" not in suspect["fillers"] and "charge:dobj" in suspect["slots"]


def seed_table(binary: str, corpus: Path, labels: Json) -> None:
    found = [schemas(binary, corpus, "--method", method, "--seed", ",".join(labels["fitting"])) for method in METHODS]
    rows = [["Seed", "Fitting of 5", "By the paper's method", "The default's verbs (unfit ones in brackets)"]]
    for ours, papers in zip(*found, strict=True):
        fit = [ours["seed"], *fitting(ours, labels)]
        verbs = " ".join(verb if verb in fit else f"({verb})" for verb in ours["verbs"])
        rows.append([ours["seed"], str(len(fit) - 1), str(len(fitting(papers, labels))), verbs])
    good = [sum(len(fitting(schema, labels)) >= 4 for schema in some) for some in found]
    print_table([*rows, ["Seeds with 4 or more", *(f"{count} of {len(rows) - 1}" for count in good), ""]])


def judged_table(top: Sequence[Json], labels: Json) -> None:
    """The labels are on one run's schemas, which they quote. A star marks what was judged wrong."""
    judged = labels["judged"]
    roles = [role.split() for schema in judged for role in schema["roles"]]
    groups = {
        "Slots linked rightly": [slot for role in roles for slot in role],
        "The same, in roles of two slots or more": [slot for role in roles if len(role) > 1 for slot in role],
        "Right fillers": [filler for schema in judged for role in schema["fillers"] for filler in role.split()],
    }
    rows = [[name, percent(sum("*" not in it for it in items), len(items))] for name, items in groups.items()]
    now = [[" ".join(role["slots"]) for role in schema["roles"]] for schema in top]
    same = sum([role.replace("*", "") for role in schema["roles"]] in now for schema in judged)
    print_table([["Top schemas", "Model-labelled"], *rows, ["Judged schemas that this run gave too", str(same)]])


class FrameNet:
    def __init__(self, path: Path) -> None:
        self.frames: dict[str, set[str]] = {}
        self.related: dict[str, set[str]] = {}
        for name, frame in json.loads(path.read_text(encoding="utf-8")).items():
            for verb in frame["verbs"]:
                self.frames.setdefault(verb.replace(" ", "_"), set()).add(name)
                self.related.setdefault(verb.replace(" ", "_"), set()).update([name], frame["related"])

    def count(self, groups: Iterable[Sequence[str]]) -> tuple[int, int]:
        """The pairs of verbs in one frame or in directly related ones, and the pairs that FrameNet knows."""
        pairs = [pair for verbs in groups for pair in combinations([it for it in verbs if it in self.frames], 2)]
        return sum(not self.related[a].isdisjoint(self.frames[b]) for a, b in pairs), len(pairs)

    def chance(self, found: Sequence[Json]) -> tuple[int, int]:
        """The same for any two different verbs of these schemas, each as often as the schemas have it."""
        verbs = [verb for schema in found for verb in schema["verbs"] if verb in self.frames]
        return self.count(pair for pair in combinations(verbs, 2) if pair[0] != pair[1])


def framenet_table(framenet: FrameNet, found: dict[str, list[Json]]) -> None:
    rows = [["Method", "Schemas", f"Related pairs in the top {TOP}", "In all", "By chance"]]
    for method, some in found.items():
        top, every = (framenet.count(schema["verbs"] for schema in part) for part in (some[:TOP], some))
        rows.append([method, str(len(some)), percent(*top), percent(*every), percent(*framenet.chance(some))])
    print_table(rows)


def cloze_table(binary: str, corpus: Path) -> None:
    rows = [["Model", "Mean rank", "Recall at 50", "Tests", "Candidates"]]
    for row in schemas(binary, corpus, "--cloze"):
        figures = f"{row['mean_rank']:.0f}", f"{row['recall_at_50']:.3f}", f"{row['tests']:,}", f"{row['candidates']:,}"
        rows.append([row["model"], *figures])
    print_table(rows)


def check(binary: str, corpus: Path, framenet: FrameNet, labels: Json) -> bool:
    [arrest] = schemas(binary, corpus, "--seed", "arrest")
    found = schemas(binary, corpus)
    (related, pairs), (by_chance, any_pairs) = framenet.count(it["verbs"] for it in found), framenet.chance(found)
    times = related / pairs / (by_chance / any_pairs)
    print("; ".join(arrest["steps"]), f"\nVerbs are in related frames {times:.1f} times as often as by chance.")
    return len(fitting(arrest, labels)) >= 4 and has_police_and_suspect(arrest) and times >= LEAST_TIMES_CHANCE


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--read", type=Path, metavar="FILE", help="Wikinews as `taleweft read` gave it")
    parser.add_argument("--check", action="store_true", help="only check the floors, on a fifth of the articles")
    arguments = parser.parse_args()
    binary, labels = arguments.binary, json.loads((HERE / "schema_labels.json").read_text(encoding="utf-8"))
    framenet = FrameNet(data_file(arguments.shared, "framenet/framenet.json"))
    with tempfile.TemporaryDirectory() as folder:
        corpus = arguments.read or Path(folder, "read.jsonl")
        if not arguments.read:
            given = json_lines(list(texts_in(arguments.shared, "wikinews"))[:: QUICK_STEP if arguments.check else 1])
            output_of([binary, "read", "-", "--from", "jsonl", "-o", str(corpus)], given)
        if arguments.check:
            return 0 if check(binary, corpus, framenet, labels) else 1
        found = {method: schemas(binary, corpus, "--method", method) for method in METHODS}
        seed_table(binary, corpus, labels)
        judged_table(found["careful"][:TOP], labels)
        framenet_table(framenet, found)
        cloze_table(binary, corpus)
    return 0


if __name__ == "__main__":
    sys.exit(main())
