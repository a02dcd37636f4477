"""The Rust examples that show a recipe what the product sees."""

import subprocess
from pathlib import Path


def output_of(program: Path, given: str, *arguments: Path | str) -> bytes:
    command = [program.resolve(), *arguments]
    return subprocess.run(command, input=given.encode(), stdout=subprocess.PIPE, check=True).stdout
