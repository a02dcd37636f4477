"""What every benchmark needs: its arguments, the data, the binary's output, and tables."""

import argparse
import json
import lzma
import subprocess
import sys
import tarfile
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / ".cache"

Text = dict[str, Any]


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    mebibytes: float


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", help="the taleweft binary")
    parser.add_argument(
        "--shared", type=Path, default=ROOT.parent / "shared", help="the folder that holds data/ (default: ../shared)"
    )
    return parser


def data_file(shared: Path, name: str) -> Path:
    path = shared / "data" / name
    if not path.is_file():
        raise SystemExit(f"{path} is missing. Name the folder that holds data/ with --shared.")
    return path


def texts_in(shared: Path, corpus: str) -> Iterator[Text]:
    with lzma.open(data_file(shared, f"texts/{corpus}.jsonl.xz")) as lines:
        yield from map(json.loads, lines)


def longest_novel(shared: Path) -> Text:
    return max(texts_in(shared, "novels"), key=lambda novel: len(novel["text"]))


def write_texts(path: Path, texts: Iterable[Text], words: int) -> int:
    """Write whole texts until there are at least so many words, and give their count."""
    count = 0
    with path.open("wb") as file:
        for text in texts:
            file.write(json_lines([text]))
            count += len(text["text"].split())
            if count >= words:
                break
    return count


def unpacked(archive: Path) -> Path:
    """The archive's files, in a folder that is kept until the archive changes."""
    folder = CACHE / f"{archive.name}-{zlib.crc32(archive.read_bytes()):08x}"
    if not folder.exists():
        CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as partial, tarfile.open(archive) as files:
            files.extractall(Path(partial, "files"), filter="data")
            Path(partial, "files").rename(folder)
    return folder


def json_lines(rows: Iterable[object]) -> bytes:
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def output_of(command: Sequence[str], given: bytes = b"") -> bytes:
    """Run a command that must succeed."""
    try:
        finished = subprocess.run(command, input=given, stdout=subprocess.PIPE, check=False)
    except OSError as error:
        raise SystemExit(f"Cannot run {command[0]}: {error.strerror}") from error
    if finished.returncode:
        raise SystemExit(f"`{' '.join(command)}` ended with code {finished.returncode}")
    return finished.stdout


def cost_of(*command: object, reports: bool = False) -> Cost:
    """What a command costs. If it `reports`, the figures that it prints as JSON replace those of its whole run."""
    measure = [sys.executable, str(ROOT / "benches/measure.py"), "report" if reports else "discard"]
    return Cost(**json.loads(output_of([*measure, *map(str, command)])))


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """As Markdown, ready for docs/figures.md. The first row is the heading."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in (rows[0], ["-" * width for width in widths], *rows[1:]):
        print("|", " | ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)), "|")
    print()
