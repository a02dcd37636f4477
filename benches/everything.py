"""Time every feature through each interface that has it, on a tenth of its input and on the whole.

A cell has the time on the whole input, in brackets its growth from the tenth, and the process's peak memory.
`scripts/bench` builds what this needs and runs it. docs/benchmarks.md has the method.
"""

import json
import shutil
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

from harness import CACHE, Cost, argument_parser, cost_of, print_table
from speed import Spacy
from suite.inputs import Inputs
from suite.jobs import GROUPS, INTERFACES, STEPS, Job

DRIVERS = Path(__file__).resolve().parent / "suite"
HEADINGS = {"command": "Command line", "rust": "Rust", "python": "Python", "http": "HTTP"}
# A job that is this quick runs again, and its best time counts.
QUICK_SECONDS, ROUNDS = 0.5, 3


class Bench:
    def __init__(self, binary: str, rust: str, python: str, scratch: Path) -> None:
        self.binary, self.scratch = binary, scratch
        self.drivers = {
            "rust": [rust],
            "python": [python, str(DRIVERS / "in_python.py")],
            "http": [sys.executable, str(DRIVERS / "over_http.py"), binary],
        }

    def cost(self, job: Job, interface: str, inputs: Inputs) -> Cost:
        costs = [self.run(job, interface, inputs)]
        if costs[0].seconds < QUICK_SECONDS and not job.changes_input:
            costs += [self.run(job, interface, inputs) for _ in range(ROUNDS - 1)]
        return min(costs, key=lambda cost: cost.seconds)

    def run(self, job: Job, interface: str, inputs: Inputs) -> Cost:
        file = inputs.path(job.input)
        word = str(inputs.path(job.word)) if job.word.endswith((".jsonl", ".schemas")) else job.word
        if job.changes_input:
            copy = self.scratch / f"{interface}-{inputs.every}-{job.input}"
            file = copy if copy.exists() else Path(shutil.copy(file, copy))
        with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
            out = Path(folder, "out")
            if interface != "command":
                return cost_of(*self.drivers[interface], job.name, file, word, out, reports=True)
            given = {"FILE": [str(file)], "WORD": word.split() if word == STEPS else [word], "OUT": [str(out)]}
            cost = cost_of(self.binary, *(word for part in job.command.split() for word in given.get(part, [part])))
            if job.makes:
                shutil.move(out, inputs.place(job.makes))
            return cost


def duration(seconds: float) -> str:
    scaled, unit = (seconds, "s") if seconds >= 1 else (1000 * seconds, "ms")
    return f"{scaled:.{int(scaled < 10)}f} {unit}"


def cell(tenth: Cost, whole: Cost) -> str:
    return f"{duration(whole.seconds)} ({whole.seconds / tenth.seconds:.1f}), {whole.mebibytes:.0f} MiB"


def beside_spacy(binary: str, spacy: str, inputs: Inputs) -> None:
    rows = [["A tenth of", "Words a CPU second", "spaCy's", "Times as fast"]]
    for corpus in ("lines", "tales", "plots", "novel"):
        file = inputs.path(f"{corpus}.jsonl")
        words = sum(len(json.loads(line)["text"].split()) for line in file.read_bytes().splitlines())
        ours = cost_of(binary, "read", file, "--threads", 1).cpu_seconds
        theirs = Spacy(spacy).cost(file).cpu_seconds
        rows.append([corpus, f"{words / ours:,.0f}", f"{words / theirs:,.0f}", f"{theirs / ours:.1f}"])
    print_table(rows)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("rust", help="the binary `job`, built from suite/in_rust")
    parser.add_argument("python", help="a Python that has the package")
    parser.add_argument("--spacy", metavar="PYTHON", help="a Python with spaCy and en_core_web_sm, to read beside")
    parser.add_argument("--groups", nargs="*", choices=GROUPS, default=list(GROUPS))
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES, default=INTERFACES)
    parser.add_argument("--only", default="", metavar="TEXT", help="only the jobs with this in their titles")
    parser.add_argument("--inputs", type=Path, default=CACHE / "inputs", metavar="FOLDER", help="where they are kept")
    parser.add_argument("--log", type=Path, default=CACHE / "everything.jsonl", metavar="FILE", help="each figure")
    arguments = parser.parse_args()
    sizes = [Inputs(arguments.binary, arguments.shared, arguments.inputs, every) for every in (10, 1)]
    CACHE.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch, arguments.log.open("w", buffering=1) as log:
        bench = Bench(arguments.binary, arguments.rust, arguments.python, Path(scratch))

        def measured(job: Job, interface: str) -> str:
            if interface not in job.interfaces:
                return ""
            tenth, whole = (bench.cost(job, interface, inputs) for inputs in sizes)
            row = {"job": job.title, "interface": interface, "tenth": asdict(tenth), "whole": asdict(whole)}
            print(json.dumps(row), file=log)
            return cell(tenth, whole)

        for group in arguments.groups:
            jobs = [job for job in GROUPS[group] if arguments.only in job.title]
            shown = [name for name in arguments.interfaces if any(name in job.interfaces for job in jobs)]
            rows = [[job.title, *(measured(job, name) for name in shown)] for job in jobs]
            if rows:
                print_table([["Job and input", *(HEADINGS[name] for name in shown)], *rows])
    if arguments.spacy:
        beside_spacy(arguments.binary, arguments.spacy, sizes[0])


if __name__ == "__main__":
    main()
