"""Time Spark, for each core, against the command line on the start of Wikinews.

Run it in .venv-python, with the wheel installed there. Both sides take turns, and the best of --rounds counts.
Spark's time leaves out its start-up: it first runs the same job once.
"""

import atexit
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil

from harness import argument_parser, print_table, texts_in, write_texts

LEAST_SHARE = 0.7

Job = Callable[[], object]


class Cost(NamedTuple):
    clock: float
    processor: float


def command(*words: object) -> Job:
    return partial(subprocess.run, list(map(str, words)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)


def processor_seconds() -> float:
    """Of this process and all below it, Java's among them, whether they still run or have ended."""
    seconds = 0.0
    for process in (psutil.Process(), *psutil.Process().children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
    return seconds


def best_costs(jobs: tuple[Job, Job], rounds: int) -> list[Cost]:
    def cost(job: Job) -> Cost:
        began = Cost(time.perf_counter(), processor_seconds())
        job()
        return Cost(time.perf_counter() - began.clock, processor_seconds() - began.processor)

    turns = [[cost(job) for job in jobs] for _ in range(rounds)]
    return [Cost(*map(min, zip(*costs, strict=True))) for costs in zip(*turns, strict=True)]


def spark_jobs(binary: str, sample: Path) -> dict[str, tuple[Job, Job]]:
    """Two executors of one core each, beside two threads."""
    import pyspark
    from pyspark.sql import SparkSession

    from taleweft import spark

    os.environ.update(SPARK_HOME=str(Path(pyspark.__file__).parent), SPARK_SCALA_VERSION="2.13")
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    builder = SparkSession.builder.master("local-cluster[2,1,1024]").config("spark.sql.shuffle.partitions", 2)
    builder = builder.config("spark.ui.enabled", False).config("spark.ui.showConsoleProgress", False)
    session = builder.config("spark.master.rest.enabled", False).getOrCreate()
    atexit.register(session.stop)
    frame = session.read.json(str(sample), "id string, text string").repartition(2).cache()
    ours = partial(command, binary)
    jobs: dict[str, tuple[Job, Job]] = {
        "read, all columns": (
            lambda: spark.read(frame).write.format("noop").mode("overwrite").save(),
            ours("read", sample, "--threads=2"),
        ),
        "learn": (
            lambda: spark.learn(frame),
            ours("learn", sample, "--threads=2", "--model=weighted-bigram", "-o", sample.with_suffix(".model")),
        ),
        "schemas": (lambda: spark.schemas(frame), ours("schemas", sample, "--threads=2")),
    }
    for job, _ in jobs.values():
        job()
    return jobs


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--words", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--check", action="store_true", help="fail if a share is under its target")
    arguments = parser.parse_args()
    rows, is_met = [["Job", "Words a CPU second", "The command line's", "Share", "Share by the clock"]], True
    with tempfile.TemporaryDirectory() as folder:
        sample = Path(folder, "sample.jsonl")
        words = write_texts(sample, texts_in(arguments.shared, "wikinews"), arguments.words)
        for name, jobs in spark_jobs(arguments.binary, sample).items():
            ours, theirs = best_costs(jobs, arguments.rounds)
            speeds = (f"{words / cost.processor:,.0f}" for cost in (ours, theirs))
            shares = (theirs.processor / ours.processor, theirs.clock / ours.clock)
            rows.append([name, *speeds, *(f"{share:.0%}" for share in shares)])
            is_met &= min(shares) >= LEAST_SHARE
    print(f"{words:,} words\n")
    print_table(rows)
    return int(arguments.check and not is_met)


if __name__ == "__main__":
    sys.exit(main())
