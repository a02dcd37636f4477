"""Measure the speed and memory of `taleweft chains`, beside spaCy in the same run.

Words are split at spaces. The binary's times run from its start to its exit, and spaCy's leave out loading.
The two take turns, and each one's best round counts. Run it on an idle machine.
"""

import operator
import random
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import Cost, argument_parser, cost_of, longest_novel, print_table, texts_in, write_texts

HERE = Path(__file__).resolve().parent
PARTS = ("throughput", "start", "stream", "novel")
RECENT = "2019"  # articles from this year on are not in wikinews.jsonl.xz, on which the product is profiled
STARTS = 15
TESTS = {"at least": operator.ge, "under": operator.lt}


@dataclass
class Figure:
    name: str
    value: float
    target: tuple[str, float] | None = None

    @property
    def missed(self) -> bool:
        return self.target is not None and not TESTS[self.target[0]](self.value, self.target[1])

    def cells(self) -> list[str]:
        target = f"{self.target[0]} {self.target[1]}{': MISSED' * self.missed}" if self.target else ""
        return [self.name, f"{self.value:,.{2 if self.value < 10 else 0}f}", target]


@dataclass
class Product:
    binary: str
    reader: str

    def chains(self, path: Path, threads: int | None = None) -> Cost:
        options = ["--reader", self.reader, *(["--threads", threads] if threads else [])]
        return cost_of(self.binary, "chains", path, "--format", "jsonl", *options)


@dataclass
class Spacy:
    python: str
    pipeline: str = "en_core_web_sm"

    def cost(self, path: Path) -> Cost:
        return cost_of(self.python, HERE / "spacy_peer.py", path, self.pipeline, reports=True)


def throughput(product: Product, spacy: Spacy, shared: Path, folder: Path, words: int, rounds: int) -> list[Figure]:
    news = [text for text in texts_in(shared, "wikinews_dated") if text["date"] >= RECENT]
    random.Random(0).shuffle(news)
    sample = folder / "news.jsonl"
    count = write_texts(sample, news, words)
    theirs, one, two = [], [], []
    for _ in range(rounds):
        theirs.append(spacy.cost(sample))
        one.append(product.chains(sample, 1))
        two.append(product.chains(sample, 2))
    their_cpu, our_cpu = (min(cost.cpu_seconds for cost in costs) for costs in (theirs, one))
    one_wall, two_wall = (min(cost.seconds for cost in costs) for costs in (one, two))
    return [
        Figure("Words of news", count),
        Figure("spaCy: words a CPU second", count / their_cpu),
        Figure("One thread: words a CPU second", count / our_cpu),
        Figure("One thread: times as fast as spaCy", their_cpu / our_cpu, ("at least", 2)),
        Figure("One thread: words a second", count / one_wall),
        Figure("Two threads: words a second", count / two_wall),
        Figure("Two threads: times as fast as one", one_wall / two_wall, ("at least", 1.8)),
    ]


def start(product: Product, folder: Path) -> list[Figure]:
    path = folder / "sentence.txt"
    path.write_text("The ferryman rowed the doctor across the river.\n")
    median = statistics.median(product.chains(path).seconds for _ in range(STARTS))
    return [Figure(f"One sentence, start to exit: ms, median of {STARTS}", 1000 * median, ("under", 150))]


def memory(product: Product, name: str, path: Path, count: int, mebibytes: int) -> list[Figure]:
    cost = product.chains(path, 2)
    return [
        Figure(f"{name}, {count:,} words on two threads: peak MiB", cost.mebibytes, ("under", mebibytes)),
        Figure(f"{name}: words a second", count / cost.seconds),
    ]


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--spacy", metavar="PYTHON", help="a Python with spaCy and its pipeline, for `throughput`")
    parser.add_argument("--pipeline", default=Spacy.pipeline, help="spaCy's (default: %(default)s)")
    parser.add_argument("--reader", default="quick", help="a name or a file (default: %(default)s)")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--words", type=int, default=100_000, help="for `throughput` (default: %(default)s)")
    parser.add_argument("--rounds", type=int, default=3, help="for `throughput` (default: %(default)s)")
    parser.add_argument("--stream-words", type=int, default=1_000_000, help="for `stream` (default: %(default)s)")
    parser.add_argument("--check", action="store_true", help="fail if a target is missed")
    arguments = parser.parse_args()
    product, shared, parts = Product(arguments.binary, arguments.reader), arguments.shared, arguments.parts
    if "throughput" in parts and not arguments.spacy:
        parser.error("name a Python that has spaCy with --spacy (see docs/benchmarks.md), or choose other --parts")
    if min(arguments.words, arguments.rounds, arguments.stream_words) < 1:
        parser.error("sizes must be 1 or more")

    figures = []
    with tempfile.TemporaryDirectory() as name:
        folder, path = Path(name), Path(name, "texts.jsonl")
        if "throughput" in parts:
            spacy = Spacy(arguments.spacy, arguments.pipeline)
            figures += throughput(product, spacy, shared, folder, arguments.words, arguments.rounds)
        if "start" in parts:
            figures += start(product, folder)
        if "stream" in parts:
            count = write_texts(path, texts_in(shared, "wikinews"), arguments.stream_words)
            figures += memory(product, "A stream of news", path, count, 200)
        if "novel" in parts:
            figures += memory(product, "The longest novel", path, write_texts(path, [longest_novel(shared)], 1), 500)
    print_table([["Measure", "Figure", "Target"], *(figure.cells() for figure in figures)])
    return int(arguments.check and any(figure.missed for figure in figures))


if __name__ == "__main__":
    sys.exit(main())
