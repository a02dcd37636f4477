"""Measure the script models: the cloze test, agreement with NLTK, and speed and memory beside gensim.

inscript   the thesis's protocol for the unigram and the weighted bigram
network    the same for the default model, and both on held-out news and film plots (minutes)
general    InScript again, with a network that starts from the general model (minutes)
openings   the general model's next steps for the stories of openings.jsonl, which is model-labelled
nltk       our probabilities against NLTK's, for the discounting that both have
word2vec   training time against gensim's, with the same settings
memory     counting ten million events
"""

import json
import random
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import accumulate, islice, pairwise
from math import exp
from pathlib import Path
from typing import Any

from harness import Cost, argument_parser, cost_of, data_file, json_lines, output_of, print_table, texts_in, unpacked

OPENINGS = Path(__file__).parent / "openings.jsonl"
FITTING_FLOOR = 0.8
INSCRIPT_FLOORS: dict[str, dict[str, float]] = {
    "unigram": {"tests": 14_000},
    "weighted-bigram": {"tests": 14_000, "recall_at_10": 0.46},
    "network": {"tests": 14_000, "recall_at_10": 0.54, "recall_at_1": 0.16},
}


class Bench:
    """Each part prints its table, and returns what fell short."""

    def __init__(self, binary: str, shared: Path, folder: Path, documents: int) -> None:
        self.binary, self.shared, self.folder, self.documents = binary, shared, folder, documents
        self.model = str(folder / "model")

    def rows(self, *arguments: str) -> list[dict[str, Any]]:
        return [json.loads(line) for line in output_of([self.binary, *arguments, "-f", "jsonl"]).splitlines()]

    def cost(self, *arguments: str) -> Cost:
        return cost_of(self.binary, *arguments)

    def read(self, corpus: str) -> str:
        path = self.folder / f"{corpus}.jsonl"
        if not path.exists() and corpus == "inscript":
            scenarios = sorted((unpacked(data_file(self.shared, "inscript/inscript.tar.xz")) / "corpus").glob("*/"))
            output_of([self.binary, "read", *map(str, scenarios), "-o", str(path)])
        elif not path.exists():
            texts = json_lines(islice(texts_in(self.shared, corpus), self.documents))
            output_of([self.binary, "read", "-", "--any-language", "-o", str(path)], texts)
        return str(path)

    def cloze(self, corpora: list[str], *options: str) -> list[str]:
        names = ["tests", "recall_at_1", "margin_at_1", "recall_at_10", "margin_at_10", "gain_at_10", "p_at_10"]
        table, missed = [["corpus", "model", *names]], []
        for corpus in corpora:
            for row in self.rows("cloze", self.read(corpus), *options):
                if row["scenario"] is None:
                    table.append([corpus, row["model"], *(str(round(row[name] or 0, 3)) for name in names)])
                    floors = INSCRIPT_FLOORS[row["model"]] if corpus == "inscript" else {"gain_at_10": 0}
                    under = [name for name, floor in floors.items() if row[name] is not None and row[name] < floor]
                    missed += [f"{corpus}: {row['model']}'s {name} is under {floors[name]}" for name in under]
        print_table(table)
        return missed

    def inscript(self) -> list[str]:
        missed = self.cloze(["inscript"], "--model", "weighted-bigram", "--against", "unigram")
        print("From documents already read:", self.cost("cloze", self.read("inscript"), "--model", "weighted-bigram"))
        return missed

    def network(self) -> list[str]:
        return self.cloze(["inscript", "wikinews", "film_plots"], "--against", "weighted-bigram")

    def general(self) -> list[str]:
        return self.cloze(["inscript"], "--start-from", "general", "--against", "unigram")

    def openings(self) -> list[str]:
        """`expected` was written before there was a model. `fitting` has other answers that were judged to fit."""
        openings = [json.loads(line) for line in OPENINGS.read_text(encoding="utf-8").splitlines()]
        tests = [opening for opening in openings if opening["split"] == "test"]
        table, missed = [["rank", "openings", "an expected step among three", "a fitting one"]], []
        for rank in ("lift", "probability"):
            expected = fitting = 0
            for opening in tests:
                answers = self.rows("predict", "general", opening["text"], "--top", "3", "--rank", rank)
                slots = {answer["slot"] for answer in answers}
                expected += not slots.isdisjoint(opening["expected"].split())
                fitting += not slots.isdisjoint(opening["expected"].split() + opening["fitting"].split())
            table.append([rank, str(len(tests)), str(expected), str(fitting)])
            missed += ["too few openings get a fitting step"] * (
                rank == "lift" and fitting < FITTING_FLOOR * len(tests)
            )
        print_table(table)
        return missed

    def chains(self) -> list[list[str]]:
        return [row["steps"] for row in self.rows("chains", self.read("inscript"))]

    def nltk(self) -> list[str]:
        from nltk import lm

        chains = self.chains()
        peers = {
            "witten-bell": lm.WittenBellInterpolated(2),
            "absolute --discount 0.75": lm.AbsoluteDiscountingInterpolated(2, discount=0.75),
            "kneser-ney --discount 0.75": lm.KneserNeyInterpolated(2, discount=0.75),
        }
        # NLTK's Kneser-Ney gives nothing to a slot that never follows another, where we count it as following one.
        starters = {chain[0] for chain in chains} - {step for chain in chains for step in chain[1:]}
        grams = [[*((step,) for step in chain), *pairwise(chain)] for chain in chains]
        table, missed = [["discounting", "probabilities", "largest relative difference"]], []
        for name, peer in peers.items():
            extra = [[("", step) for step in starters]] if "kneser" in name else []
            peer.fit(grams + extra, ["", *(step for chain in chains for step in chain)])
            options = f"--model bigram --skip 0 --interpolate --discounting {name}".split()
            output_of([self.binary, "learn", self.read("inscript"), *options, "-o", self.model])
            differences = [
                abs(exp(row["score"]) / peer.score(row["slot"], [first]) - 1)
                for first in ("go:subj", "wash:dobj", "bake:dobj")
                for row in self.rows("predict", self.model, first, "--top", "100000", "--rank", "probability")[::10]
            ]
            table.append([name, str(len(differences)), f"{max(differences):.1e}"])
            missed += [f"{name} differs from NLTK's"] * (max(differences) > 1e-4)
        print_table(table)
        return missed

    def word2vec(self) -> list[str]:
        from gensim.models import Word2Vec

        chains, epochs, missed = self.chains(), 30, []
        table = [["threads", "our seconds", "our CPU seconds", "gensim's seconds", "gensim's CPU seconds"]]
        for threads in (1, 2):
            options = f"--model word2vec --epochs {epochs} --threads {threads}".split()
            ours = self.cost("learn", self.read("inscript"), *options, "-o", self.model)
            began, used = time.perf_counter(), time.process_time()
            same = {"vector_size": 200, "window": 1, "sg": 1, "hs": 1, "negative": 0, "sample": 0, "min_count": 1}
            Word2Vec(chains, epochs=epochs, workers=threads, **same)
            seconds = [ours.seconds, ours.cpu_seconds, time.perf_counter() - began, time.process_time() - used]
            table.append([str(threads), *(f"{figure:.2f}" for figure in seconds)])
            missed += [f"word2vec on {threads} threads is not twice as fast"] * (2 * seconds[0] > seconds[2])
        print_table(table)
        return missed

    def memory(self) -> list[str]:
        """Made-up documents of 1,000 events in chains of 10, whose 20,000 verbs follow Zipf's law."""
        dice, verbs = random.Random(1), [f"v{rank}" for rank in range(20_000)]
        weights = list(accumulate(1 / rank for rank in range(1, len(verbs) + 1)))
        (template,) = map(json.loads, output_of([self.binary, "read", "-"], b"Ada left.").splitlines())
        steps = [{"event": event, "role": "subj"} for event in range(1000)]
        template |= {"times": [], "chains": [{"entity": 0, "steps": steps[at : at + 10]} for at in range(0, 1000, 10)]}
        start = json_lines([{name: value for name, value in template.items() if name != "events"}]).decode()[:-2]
        event = '{"word":1,"negated":false,"passive":false,"arguments":[],"verb":"'
        with tempfile.NamedTemporaryFile("w", suffix=".jsonl", dir=self.folder) as corpus:
            for _ in range(10_000):
                events = event + ('"},' + event).join(dice.choices(verbs, cum_weights=weights, k=1000)) + '"}'
                corpus.write(f'{start},"events":[{events}]}}\n')
            corpus.flush()
            cost = self.cost("learn", corpus.name, "--model", "weighted-bigram", "-o", self.model)
        print("Counting ten million events:", cost)
        return ["counting takes over 1 GiB"] * (cost.mebibytes > 1024)


def main() -> int:
    parts: list[Callable[[Bench], list[str]]] = [
        Bench.inscript,
        Bench.network,
        Bench.general,
        Bench.openings,
        Bench.nltk,
        Bench.word2vec,
        Bench.memory,
    ]
    named = {part.__name__: part for part in parts}
    parser = argument_parser(__doc__)
    parser.add_argument("--parts", nargs="+", choices=list(named), default=list(named))
    parser.add_argument("--documents", type=int, help="read only so many articles and plots")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep what is read here, or reuse what is here")
    parser.add_argument("--check", action="store_true", help="fail if a figure misses its target")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        bench = Bench(arguments.binary, arguments.shared, folder, arguments.documents)
        missed = [miss for part in arguments.parts for miss in named[part](bench)]
    print("\n".join(missed) or "No figure misses its target.")
    return int(arguments.check and bool(missed))


if __name__ == "__main__":
    sys.exit(main())
