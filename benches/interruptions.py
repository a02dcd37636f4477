"""Kill long jobs at random moments and fill their disk, and check that running them again loses and doubles nothing.

The jobs are the migration of a library that release 0.1.0 wrote, `reread`, and `add` of scans, which needs Tesseract
and Poppler. After each trial the library must pass SQLite's check, and show what an undisturbed run gives.
"""

import random
import re
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from harness import argument_parser, output_of, print_table, texts_in, write_texts
from suite.formats import pdf

SCANS, WORDS = 4, 20_000
VIEWS = (["read"], ["entities", "--top", "10000"], ["find", "--exact", "the"], ["corrections"], ["list", "--unread"])
# A new entity of the library takes the next number, so numbers depend on where a run was cut.
ENTITY_NUMBER = re.compile(rb'^{"entity":\d+', re.MULTILINE)


@dataclass(frozen=True)
class Job:
    binary: str
    arguments: list[str]
    start: Path
    library: Path

    @property
    def command(self) -> list[str]:
        return [self.binary, *self.arguments, "--library", str(self.library)]

    def reset(self) -> None:
        for file in self.library.parent.glob(f"{self.library.name}*"):
            file.unlink()
        shutil.copy(self.start, self.library)

    def finish(self) -> list[bytes]:
        output_of(self.command)
        with closing(sqlite3.connect(self.library)) as connection:
            soundness = str(connection.execute("PRAGMA integrity_check").fetchall()).encode()
        shown = (output_of([self.binary, *view, "--format", "jsonl", "--library", str(self.library)]) for view in VIEWS)
        return [soundness, *(ENTITY_NUMBER.sub(b"", view) for view in shown)]

    def kill(self, seconds: float, cause: signal.Signals) -> bool:
        """Whether it was still running."""
        with subprocess.Popen(self.command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            with suppress(subprocess.TimeoutExpired):
                process.wait(seconds)
            process.send_signal(cause)
        return process.returncode != 0

    def fill(self, size: int) -> bool:
        """Whether it ran out of room. A write past the limit on a file's size fails as it does on a full disk."""

        def limit() -> None:
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        run = subprocess.run(self.command, capture_output=True, preexec_fn=limit, check=False)
        if run.returncode not in (0, 1, 3):
            raise SystemExit(f"With {size} bytes, `{' '.join(self.command)}` ended with code {run.returncode}")
        return run.returncode != 0


def trials(job: Job, count: int, chance: random.Random) -> list[int]:
    """How many trials were cut short by a signal, and by the disk, and how many then ended differently."""
    job.reset()
    began = time.perf_counter()
    output_of(job.command)
    seconds, expected = time.perf_counter() - began, job.finish()
    size, killed, filled, wrong = job.library.stat().st_size, 0, 0, 0
    for trial in range(count):
        job.reset()
        if trial % 3:
            killed += job.kill(chance.uniform(0, seconds), chance.choice([signal.SIGKILL, signal.SIGTERM]))
        else:
            filled += job.fill(chance.randrange(size))
        wrong += job.finish() != expected
    return [killed, filled, wrong]


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("earlier", help="the binary of release 0.1.0")
    parser.add_argument("--trials", type=int, default=30, help="for each job (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        news, scans, old, new, library = (Path(name, it) for it in ("news.jsonl", "scans", "old", "new", "library"))
        write_texts(news, texts_in(arguments.shared, "wikinews_dated"), WORDS)
        output_of([arguments.earlier, "add", str(news), "--library", str(old)])
        output_of([arguments.binary, "list", "--library", str(shutil.copy(old, new))])
        scans.mkdir()
        for number, plot in enumerate(islice(texts_in(arguments.shared, "film_plots"), SCANS)):
            output_of(["pdftoppm", "-png", "-gray", "-", str(scans / str(number))], pdf([plot["text"][:600]]))
        jobs = {
            "Migration": Job(arguments.binary, ["list"], old, library),
            "`reread`": Job(arguments.binary, ["reread"], new, library),
            "`add` of scans": Job(arguments.binary, ["add", str(scans)], new, library),
        }
        chance = random.Random(arguments.seed)
        counts = {title: trials(job, arguments.trials, chance) for title, job in jobs.items()}
    rows = [[title, *map(str, own)] for title, own in counts.items()]
    print_table([["Job", "Killed", "Out of room", "Ended differently"], *rows])
    return int(any(wrong for _, _, wrong in counts.values()))


if __name__ == "__main__":
    sys.exit(main())
